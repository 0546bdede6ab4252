-- +goose Up

INSERT INTO fanlane.compatibility (version, oldest_program) VALUES (19, 6);
