import { readFailure } from "../../domain/providerFailure.ts"
import type { ProviderFailure } from "../../domain/session.ts"
import type { HostFailure } from "./Activity.ts"

/** The host gives a step that was stopped an error too. */
export const isFailure = (error: HostFailure | undefined): error is HostFailure =>
  error !== undefined && error.name !== "MessageAbortedError"

export const toProviderFailure = (error: HostFailure, now: number): ProviderFailure => {
  const message =
    "message" in error.data ? String(error.data.message).replace(/\n\s+at .*/g, "") : error.name
  if (error.name !== "APIError") {
    // The host has no type for a connection that broke, or for an error in the middle of a stream.
    return readFailure(
      { kind: error.name === "UnknownError" ? "unknown" : "lasting", message },
      now,
    )
  }
  const {
    isRetryable,
    statusCode: status,
    responseHeaders: headers,
    responseBody: body,
  } = error.data
  return readFailure(
    { kind: isRetryable ? "outage" : "lasting", message, status, headers, body },
    now,
  )
}
