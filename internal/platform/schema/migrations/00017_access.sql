-- +goose Up

INSERT INTO fanlane.compatibility (version, oldest_program) VALUES (17, 6);

SET LOCAL lock_timeout = '300ms';

-- Revoking a token deletes its row. One that has expired stays, so that it is still listed.
CREATE TABLE fanlane.operator_tokens (
    id         text COLLATE "C" PRIMARY KEY,
    hash       bytea NOT NULL UNIQUE,
    name       text NOT NULL,
    role       text NOT NULL,
    created_by text NOT NULL, -- an actor
    created_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz
);

-- Programs of schema 6 give every right to a row of the kind 'link' or 'session'. So a row that
-- has less, or names someone, or ends with a token, has a kind that they do not look for.
ALTER TABLE fanlane.sessions
    ADD COLUMN role     text NOT NULL DEFAULT 'admin',
    ADD COLUMN actor    text NOT NULL DEFAULT '', -- '': the admin token in the dashboard, or an unnamed customer
    ADD COLUMN token_id text COLLATE "C" NOT NULL DEFAULT '', -- the operator token that it ends with
    DROP CONSTRAINT sessions_kind_check,
    ADD CONSTRAINT sessions_kind_check CHECK (
        kind IN ('scoped_link', 'scoped_session') OR kind IN ('link', 'session') AND role = 'admin' AND actor = '' AND token_id = '');
