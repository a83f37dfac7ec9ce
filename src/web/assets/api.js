// Requests to the server.

/** Long enough for the engine, or for a large chat. */
const TIMEOUT_MS = 120_000;

/** An error from the server. Status 0 means that no answer came. */
export class RequestError extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message.charAt(0).toUpperCase() + message.slice(1));
    this.status = status;
  }
}

/**
 * @param {unknown} error
 * @param {number} status
 */
export const hasStatus = (error, status) => error instanceof RequestError && error.status === status;

/**
 * Gets `path`, or posts `body` to it: a blob as it is, anything else as JSON.
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<string>}
 */
export async function request(path, body, timeout = TIMEOUT_MS) {
  const data = body instanceof Blob ? body : JSON.stringify(body);
  let response;
  let text;
  try {
    response = await fetch(path, {
      method: body === undefined ? "GET" : "POST",
      body: data,
      headers: { "content-type": "application/json", "polydle-view": "html" },
      signal: AbortSignal.timeout(timeout),
    });
    text = await response.text();
  } catch {
    throw new RequestError(0, "No connection to the server.");
  }
  // Another page comes first, or this browser has been signed out.
  if (response.redirected || (response.status === 401 && path.startsWith("/api/games"))) {
    location.replace(response.redirected ? response.url : "/");
    return new Promise(() => {});
  }
  if (response.ok) return text;
  // An error that is not JSON comes from a proxy.
  const isOwn = response.headers.get("content-type") === "application/json";
  if (!isOwn && response.status === 413) throw new RequestError(413, "This is too large to send.");
  if (!isOwn) throw new RequestError(0, "The server is away.");
  throw new RequestError(response.status, JSON.parse(text).error.message);
}

/**
 * @param {string} path
 * @param {unknown} [body]
 */
export const requestJson = async (path, body, timeout = TIMEOUT_MS) => JSON.parse(await request(path, body, timeout));
