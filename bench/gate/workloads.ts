import type { Files } from "../../test/support/repository.ts"

export interface Workload {
  before?: (size: number) => Files
  after?: (size: number) => Files
  check?: (size: number) => string
}

const LINE_BYTES = 50

export const manyFiles = (folder: string, amount: number): Files =>
  Object.fromEntries(
    Array.from({ length: amount }, (_, n) => [
      `${folder}/${Math.floor(n / 100)}/${n}.js`,
      `export default "${folder} ${n}"\n`,
    ]),
  )

const lines = (bytes: number, line: (n: number) => string): string =>
  Array.from({ length: bytes / LINE_BYTES }, (_, n) => `${line(n).padEnd(LINE_BYTES - 2)}\n`).join(
    "",
  )

const oneEdit = { "fix.js": "export default 1\n" }

/** Sized in files. */
export const BY_FILES: Record<string, Workload> = {
  "tracked files": {
    before: (size) => ({ ...manyFiles("src", size * 0.9), ...manyFiles("test", size * 0.1) }),
    after: () => oneEdit,
  },
  "ignored files written": { after: (size) => ({ ...oneEdit, ...manyFiles("deps", size) }) },
  "files added": { after: (size) => manyFiles("src", size) },
}

/** Sized in bytes. */
export const BY_BYTES: Record<string, Workload> = {
  "a new file": { after: (size) => ({ "data.txt": lines(size, String) }) },
  // Lines that all match but in another order are the hard case for a diff.
  "a shuffled file": {
    before: (size) => ({ "data.txt": lines(size / 2, String) }),
    after: (size) => ({
      "data.txt": lines(size / 2, (n) => String((n * 7919) % (size / 2 / LINE_BYTES))),
    }),
  },
  "a lock file": {
    after: (size) => ({ "yarn.lock": lines(size, (n) => `resolved https://example.test/${n}`) }),
  },
  "check output": { check: (size) => `yes "ok - a passing test" | head -c ${size}` },
}
