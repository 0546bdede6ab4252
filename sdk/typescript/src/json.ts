import { InvalidEventError } from "./errors.js";

const MAX_DEPTH = 1000;

/** JSON that is already written, and is sent as it is: `new RawJson("19.90")`. It can be `data` or any part of it. */
export class RawJson {
  // The name is that of JSON.rawJSON's results, which are read the same way.
  readonly rawJSON: string;

  constructor(text: string) {
    try {
      JSON.parse(text);
    } catch {
      // The parser's message quotes the text, which must not reach a log.
      throw new InvalidEventError("RawJson needs the text of one JSON value");
    }
    this.rawJSON = String(text);
  }
}

const isRaw = (value: object): value is RawJson =>
  value instanceof RawJson || (JSON as { isRawJSON?(value: object): boolean }).isRawJSON?.(value) === true;

/** Is `JSON.stringify`, but writes a bigint's digits, and refuses whatever that would drop or turn into something else. */
export function encode(data: unknown): string {
  const path: (string | number)[] = [];

  function refuse(what: string): never {
    const place = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("");
    throw new InvalidEventError(`data${place} is ${what}, which JSON cannot hold`);
  }

  function write(value: unknown): string {
    switch (typeof value) {
      case "string":
      case "boolean":
        return JSON.stringify(value);
      case "bigint":
        return String(value);
      case "number":
        if (!Number.isFinite(value)) refuse(String(value));
        return Object.is(value, -0) ? "-0" : String(value);
      case "object":
        return value === null ? "null" : writeObject(value);
      default:
        return refuse(value === undefined ? "undefined" : `a ${typeof value}`);
    }
  }

  function writeObject(value: object): string {
    if (isRaw(value)) return value.rawJSON;
    if (path.length >= MAX_DEPTH) {
      throw new InvalidEventError(`data must nest at most ${MAX_DEPTH} levels deep, and must not contain itself`);
    }
    if (Array.isArray(value)) return `[${Array.from(value, (item, index) => writeAt(index, item)).join(",")}]`;
    // A Map, a Set, a Promise and their like have no properties to show.
    const kind = Object.prototype.toString.call(value).slice(8, -1);
    if (kind !== "Object") refuse(`of the type ${kind}`);
    return `{${Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}:${writeAt(key, item)}`)}}`;
  }

  function writeAt(step: string | number, value: unknown): string {
    path.push(step);
    const text = write(unwrap(value, step));
    path.pop();
    return text;
  }

  function unwrap(value: unknown, key: string | number): unknown {
    if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
    if (!("toJSON" in value) || typeof value.toJSON !== "function") return value;
    const json: unknown = value.toJSON(String(key));
    // That is how a Date, and the libraries like it, write one that is invalid.
    if (json === null && Number.isNaN(value.valueOf())) refuse("an invalid date");
    return json;
  }

  return write(unwrap(data, ""));
}
