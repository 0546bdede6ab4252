-- +goose Up

INSERT INTO fanlane.compatibility (version, oldest_program) VALUES (19, 6);

SET LOCAL lock_timeout = '300ms';
LOCK fanlane.tenants, fanlane.endpoints;

ALTER TABLE fanlane.tenants
    -- The operator's limits. NULL: none.
    ADD COLUMN max_endpoints         int,
    ADD COLUMN rate_limit_ceiling    float8,
    ADD COLUMN max_in_flight_ceiling int,
    -- These two are to its callbacks what held_since and held_total_ms are to an endpoint.
    ADD COLUMN suspended_at       timestamptz,
    ADD COLUMN suspended_total_ms bigint NOT NULL DEFAULT 0,
    ADD COLUMN released_at        timestamptz; -- when its last suspension ended

-- A copy of the tenant's state, which is changed under the lock of the tenant's row.
ALTER TABLE fanlane.endpoints ADD COLUMN suspended boolean NOT NULL DEFAULT false;

-- This adds a suspension to the causes of a hold. An endpoint takes it from its
-- tenant at its creation, so that holds for a program of any release.
-- +goose StatementBegin
CREATE OR REPLACE FUNCTION fanlane.track_endpoint() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'INSERT' THEN
        IF EXISTS (SELECT FROM fanlane.tenants t WHERE t.id = NEW.tenant AND t.suspended_at IS NOT NULL) THEN
            NEW.suspended := true;
            NEW.held_since := coalesce(NEW.held_since, NEW.created_at);
        END IF;
        RETURN NEW;
    END IF;
    NEW.updated_at := clock_timestamp();
    IF NEW.status <> 'active' OR NEW.enabling <> '' OR NEW.suspended THEN
        NEW.held_since := coalesce(NEW.held_since, NEW.updated_at);
    ELSIF NEW.held_since IS NOT NULL THEN
        NEW.held_total_ms := NEW.held_total_ms + extract(epoch FROM NEW.updated_at - NEW.held_since) * 1000;
        NEW.held_since := NULL;
    END IF;
    IF NEW.url <> OLD.url THEN
        NEW.generation := NEW.generation + 1;
    END IF;
    IF NEW.status = 'disabled' AND OLD.status <> 'disabled' THEN
        INSERT INTO fanlane.notices (kind, tenant, endpoint_id, details)
        VALUES ('endpoint.disabled', NEW.tenant, NEW.id, jsonb_build_object('reason', NEW.disabled_reason));
    END IF;
    RETURN NEW;
END $$;
-- +goose StatementEnd
CREATE OR REPLACE TRIGGER track BEFORE INSERT OR UPDATE ON fanlane.endpoints FOR EACH ROW EXECUTE FUNCTION fanlane.track_endpoint();
