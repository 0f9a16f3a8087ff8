-- Types and checks that random rows rarely meet. The file must run on PostgreSQL as it is.
CREATE SCHEMA hr;
CREATE TYPE mood AS ENUM ('calm', 'it''s "fine"');
CREATE DOMAIN postcode AS text CHECK (VALUE ~ '^[0-9]{4} [A-Z]{2}$');
CREATE TABLE hr.departments (id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY, head_id uuid NOT NULL, budget money NOT NULL);
CREATE TABLE hr.people (
  id uuid PRIMARY KEY,
  department_id integer NOT NULL REFERENCES hr.departments,
  "Mood" mood NOT NULL,
  moods mood[] NOT NULL,
  tags text[] NOT NULL CHECK (cardinality(tags) > 1),
  post postcode NOT NULL,
  email varchar(24) NOT NULL UNIQUE CHECK (email = lower(email) AND email ~* '^[^@]+@[^@]+\.[a-z]+$'),
  born date NOT NULL CHECK (born < CURRENT_DATE - interval '18 years'),
  badge_expires timestamptz NOT NULL CHECK (badge_expires > now()),
  phone text,
  pager text,
  host inet NOT NULL UNIQUE,
  flags bit(4) NOT NULL,
  photo bytea NOT NULL,
  settings jsonb NOT NULL CHECK (jsonb_typeof(settings) = 'object'),
  CHECK (num_nonnulls(phone, pager) = 1)
);
ALTER TABLE hr.departments ADD FOREIGN KEY (head_id) REFERENCES hr.people;
CREATE TABLE shifts (
  id bigserial PRIMARY KEY,
  person_id uuid NOT NULL REFERENCES hr.people,
  starts timestamp NOT NULL,
  ends timestamp NOT NULL,
  pause interval NOT NULL CHECK (pause <= interval '1 hour'),
  rate numeric(5, 4) NOT NULL CHECK (rate > 0 AND rate < 1),
  hours smallint NOT NULL,
  pay numeric(10, 4) NOT NULL,
  during tstzrange NOT NULL,
  CHECK (pay = rate * hours),
  CHECK (ends > starts AND ends - starts <= interval '12 hours'),
  EXCLUDE USING gist (during WITH &&)
);
CREATE TABLE readings (taken date NOT NULL, value real NOT NULL CHECK (value BETWEEN -1 AND 1)) PARTITION BY RANGE (taken);
CREATE TABLE readings_2019 PARTITION OF readings FOR VALUES FROM ('2019-01-01') TO ('2020-01-01');
