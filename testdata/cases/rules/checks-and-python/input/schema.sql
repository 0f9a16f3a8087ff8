CREATE TABLE parcels (
    id      integer PRIMARY KEY,
    code    text CHECK (length(code) BETWEEN 4 AND 9),
    kilos   numeric CHECK (kilos IS NULL OR kilos > 0),
    sent    date,
    arrived date,
    status  text NOT NULL DEFAULT 'packed' CHECK (status IN ('packed', 'sent', 'arrived', 'lost')),
    CHECK (arrived >= sent)
);
