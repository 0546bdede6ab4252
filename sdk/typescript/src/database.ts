import { IdempotencyConflictError, InvalidEventError, SetupError } from "./errors.js";

type Parameter = string | null;
type Rows = readonly object[] | { rows: readonly object[] };

/**
 * Where a statement runs: a client of node-postgres, or a template tag such as the `sql` of postgres.js.
 * On a pool, or on a connection that is in no transaction, each call commits by itself.
 */
export type Transaction =
  | { query(text: string, values: Parameter[]): PromiseLike<Rows> }
  | ((strings: TemplateStringsArray, ...values: Parameter[]) => PromiseLike<Rows>);

/** Makes a tag that runs a statement and returns its one value. Only text travels, which no driver's settings change. */
export function scalar(tx: Transaction) {
  return async (strings: TemplateStringsArray, ...values: Parameter[]): Promise<string> => {
    let result: Rows;
    try {
      result = await run(tx, strings, values);
    } catch (error) {
      throw translate(error) ?? error;
    }
    const [value] = Object.values(("rows" in result ? result.rows : result)[0] ?? {});
    if (typeof value !== "string") throw new TypeError("the transaction must run the statement and return its rows");
    return value;
  };
}

function run(tx: Transaction, strings: TemplateStringsArray, values: Parameter[]): PromiseLike<Rows> {
  if (typeof tx === "function") return tx(strings, ...values);
  if (typeof tx?.query !== "function") {
    throw new TypeError("the transaction must be a client of node-postgres, or a template tag such as postgres.js's");
  }
  const text = strings.reduce((before, part, index) => `${before}$${index}${part}`);
  return tx.query(text, values);
}

/** Names the outbox's own refusals. Others, such as a deadlock, stay the driver's, so that code that retries knows them. */
function translate(error: unknown): Error | undefined {
  if (typeof error !== "object" || error === null) return undefined;
  const { code, message, cause } = error as { code?: unknown; message: string; cause?: unknown };
  switch (code) {
    case "22023":
      return new InvalidEventError(message, { cause: error });
    case "23505":
      return new IdempotencyConflictError(message, { cause: error });
    case "3F000":
    case "42883":
    case "42501":
      return new SetupError(`${message}: run fanlane migrate --outbox-only --emit-role ROLE`, { cause: error });
    default:
      return translate(cause); // an ORM wraps the driver's error
  }
}
