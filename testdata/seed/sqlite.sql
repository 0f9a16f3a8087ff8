-- Keys and checks that random rows rarely meet. The file must run on SQLite as it is.
CREATE TABLE tenants (id INTEGER PRIMARY KEY AUTOINCREMENT, code CHAR(2) NOT NULL UNIQUE CHECK (code = upper(code)));
CREATE TABLE teams (
  tenant_id INTEGER NOT NULL REFERENCES tenants,
  id INTEGER NOT NULL,
  name VARCHAR(12) NOT NULL COLLATE NOCASE CHECK (length(name) BETWEEN 3 AND 12),
  captain_id INTEGER NOT NULL REFERENCES players (id),
  PRIMARY KEY (tenant_id, id),
  UNIQUE (name)
);
CREATE TABLE players (
  id INTEGER PRIMARY KEY,
  tenant_id INTEGER NOT NULL REFERENCES tenants (id),
  team_id INTEGER NOT NULL,
  mentor_id INTEGER REFERENCES players (id) CHECK (mentor_id <> id),
  edited_by INTEGER NOT NULL REFERENCES players (id),
  email TEXT NOT NULL CHECK (email LIKE '%_@_%._%'),
  pin TEXT NOT NULL CHECK (length(pin) = 4 AND pin NOT GLOB '*[^0-9]*'),
  shirt INTEGER NOT NULL CHECK (shirt % 2 = 1 AND shirt BETWEEN 1 AND 99),
  FOREIGN KEY (tenant_id, team_id) REFERENCES teams (tenant_id, id)
);
CREATE UNIQUE INDEX players_email ON players (lower(email));
CREATE TABLE passports (player_id INTEGER PRIMARY KEY REFERENCES players, details TEXT CHECK (json_valid(details)));
CREATE TABLE rivals (
  low INTEGER NOT NULL REFERENCES players,
  high INTEGER NOT NULL REFERENCES players,
  PRIMARY KEY (low, high),
  CHECK (low < high)
);
CREATE TABLE tickets (
  id INTEGER PRIMARY KEY,
  kind TEXT NOT NULL CHECK (kind IN ('seat', 'box')),
  seat INTEGER,
  box INTEGER,
  quantity INTEGER NOT NULL CHECK (quantity > 0),
  price NUMERIC(4, 2) NOT NULL CHECK (price > 0.5 AND price < 0.9),
  net INTEGER NOT NULL,
  tax INTEGER NOT NULL,
  gross INTEGER NOT NULL,
  twice INTEGER GENERATED ALWAYS AS (net * 2) STORED CHECK (twice > 500),
  opens DATETIME NOT NULL,
  closes DATETIME NOT NULL,
  is_default BOOLEAN NOT NULL,
  CHECK (gross = net + tax),
  CHECK (closes > opens),
  CHECK ((seat IS NULL) <> (box IS NULL)),
  CHECK (CASE WHEN kind = 'seat' THEN seat IS NOT NULL ELSE box IS NOT NULL END)
);
CREATE UNIQUE INDEX one_default ON tickets (is_default) WHERE is_default = 1;
CREATE TABLE "odd ""name""" ("select" TEXT NOT NULL CHECK ("select" IN ('it''s', 'a;b')), "a b" BLOB NOT NULL UNIQUE);
