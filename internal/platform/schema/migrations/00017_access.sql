-- +goose Up

INSERT INTO fanlane.compatibility (version, oldest_program) VALUES (17, 6);
