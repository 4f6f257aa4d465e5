interface Cached {
  readonly etag: string
  readonly link: string
  readonly json: string
}

/** Holds about `capacity` characters, dropping what was used longest ago. */
export const makeCache = (capacity: number) => {
  const entries = new Map<string, Cached>()
  let size = 0

  const weight = (key: string, { etag, link, json }: Cached): number =>
    key.length + etag.length + link.length + json.length
  const remove = (key: string): void => {
    const entry = entries.get(key)
    if (entry !== undefined) size -= weight(key, entry)
    entries.delete(key)
  }
  const set = (key: string, entry: Cached): void => {
    remove(key)
    if (weight(key, entry) > capacity) return
    entries.set(key, entry)
    size += weight(key, entry)
    for (const oldest of entries.keys()) {
      if (size <= capacity) break
      remove(oldest)
    }
  }

  return {
    set,
    get: (key: string): Cached | undefined => {
      const entry = entries.get(key)
      if (entry !== undefined) set(key, entry)
      return entry
    },
  }
}
