/** A request's headers: Node's `request.headers`, the `Headers` of fetch, a `Map`, or an object with names in any case. */
export type RequestHeaders =
  Iterable<readonly [string, string]> | Readonly<Record<string, string | readonly string[] | undefined>>;

/** Lists each header's values under its name in lower case. */
export function readHeaders(headers: RequestHeaders): Map<string, string[]> {
  if (typeof headers !== "object" || headers === null) throw new TypeError("verify needs the request's headers");
  const values = new Map<string, string[]>();
  for (const [name, value] of Symbol.iterator in headers ? headers : Object.entries(headers)) {
    if (value === undefined) continue;
    const lower = name.toLowerCase();
    values.set(lower, (values.get(lower) ?? []).concat([value].flat().map(String)));
  }
  return values;
}
