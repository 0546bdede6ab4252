"""Pay an invoice and emit invoice.paid in the same transaction, in plain SQL.

DATABASE_URL=postgres://... python pay.py inv_43
"""

import json
import os
import sys

import psycopg
from psycopg.rows import TupleRow


class NotOpenError(Exception):
    """The invoice is unknown, or was paid before."""


def pay(conn: psycopg.Connection[TupleRow], invoice_id: str) -> str:
    """Mark the invoice as paid and return the id of the event that says so."""
    with conn.transaction():
        invoice = conn.execute(
            "UPDATE invoices SET status = 'paid' WHERE id = %s AND status = 'open'"
            " RETURNING customer, amount, currency",
            [invoice_id],
        ).fetchone()
        if invoice is None:
            raise NotOpenError("no such open invoice")
        customer, amount, currency = invoice
        data = json.dumps({"id": invoice_id, "amount": amount, "currency": currency})
        [(event_id,)] = conn.execute(
            "SELECT fanlane.emit(tenant => %s, type => 'invoice.paid',"
            " resource_id => %s, data => %s)",
            [customer, invoice_id, data],
        )
        return str(event_id)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: pay.py INVOICE_ID")
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as conn:
        try:
            print(pay(conn, sys.argv[1]))
        except NotOpenError as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
