CREATE TYPE level AS ENUM ('info', 'alarm');
CREATE DOMAIN percent AS integer CHECK (VALUE BETWEEN 0 AND 100);
CREATE TABLE events (id bigserial PRIMARY KEY, level level NOT NULL, load percent, detail jsonb);
CREATE INDEX events_detail ON events USING gin (detail);
CREATE TABLE readings (taken date NOT NULL) PARTITION BY RANGE (taken);
CREATE TABLE readings_2026 PARTITION OF readings FOR VALUES FROM ('2026-01-01') TO ('2027-01-01');
