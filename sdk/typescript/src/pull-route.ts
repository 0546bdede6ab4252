import { ApiError } from "./errors.js";

/** The longest wait, and the time that the API may take beside it. */
const TIMEOUT_MS = 45_000;

export interface RouteOptions {
  /** The address of the API, such as `https://webhooks.example.com`. */
  url: string | undefined;
  /** A tenant's API key, or an admin token together with `tenant`. */
  apiKey: string | undefined;
  /** The tenant that an admin token acts for. */
  tenant?: string | undefined;
  /** An endpoint of the kind `pull`. */
  endpointId: string | undefined;
}

interface PullRequest {
  max: number;
  wait?: string;
  lease?: string;
  ack: string | null;
}

export interface PullReply {
  data: { delivery_id: string; attempt: number; headers: Record<string, string>; body: string; body_base64?: string }[];
  receipt: string | null;
}

/** Checks the options, and returns a function that makes one call of the route. */
export function pullRoute({ url = "", apiKey = "", tenant, endpointId }: RouteOptions) {
  const base = URL.canParse(url) ? new URL(url) : undefined;
  if (!base || !/^https?:$/.test(base.protocol) || base.username || base.password || base.search || base.hash) {
    throw new TypeError("url must be the address of the API, such as https://webhooks.example.com");
  }
  if (!/^[!-~]+$/.test(apiKey.trim())) throw new TypeError("apiKey is unset, or has characters that no key has");
  if (!endpointId) throw new TypeError("endpointId is unset");
  const address = `${base.href.replace(/\/+$/, "")}/v1/webhooks/${encodeURIComponent(endpointId)}/pull`;
  const headers = new Headers({ authorization: `Bearer ${apiKey.trim()}`, "content-type": "application/json" });
  if (tenant) headers.set("fanlane-tenant", tenant);

  return async (request: PullRequest, signal?: AbortSignal): Promise<PullReply> => {
    // Not AbortSignal.any, which keeps a little of each call for as long as the caller's signal lives.
    const call = new AbortController();
    const abort = () => call.abort();
    const timer = setTimeout(() => call.abort(new Error("the API did not answer in time")), TIMEOUT_MS);
    signal?.addEventListener("abort", abort);
    try {
      const body = JSON.stringify(request);
      return await read(
        await fetch(address, { method: "POST", headers, body, redirect: "manual", signal: call.signal }),
      );
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  };
}

async function read(response: Response): Promise<PullReply> {
  const text = await response.text();
  let reply: Partial<PullReply & { detail: string; details: { reason?: string } }> | null = null;
  try {
    reply = JSON.parse(text);
  } catch {
    // A proxy's page, which the status describes.
  }
  if (response.ok && Array.isArray(reply?.data)) return { data: reply.data, receipt: reply.receipt ?? null };
  const message = `the pull got ${response.status}: ${reply?.detail ?? "the reply is not one of Fanlane's"}`;
  throw new ApiError(
    response.status,
    reply?.details?.reason,
    message,
    Number(response.headers.get("retry-after")) || 0,
  );
}
