CREATE TYPE mood AS ENUM ('calm', 'wild');
CREATE TABLE horses (
    id serial PRIMARY KEY,
    name varchar(40) NOT NULL DEFAULT '' CHECK (name ~ '^[a-z]*$'),
    temper mood NOT NULL DEFAULT 'calm',
    coat varchar(9) CHECK (coat IN ('bay', 'grey')),
    kg numeric(6,1) CHECK (kg * 1000 > -1),
    born timestamptz DEFAULT now()
);
CREATE UNIQUE INDEX ON horses (lower(name));
