CREATE TABLE invoices (
    id       text PRIMARY KEY,
    customer text NOT NULL, -- the Fanlane tenant that hears of it
    amount   bigint NOT NULL, -- in cents
    currency text NOT NULL,
    status   text NOT NULL DEFAULT 'open'
);

INSERT INTO invoices (id, customer, amount, currency)
VALUES ('inv_42', 'acme', 1999, 'EUR'), ('inv_43', 'acme', 500, 'EUR');
