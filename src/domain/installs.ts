type Installs = ReadonlyArray<readonly [lockFile: string, command: string]>

/**
 * For each language, what installs exactly what a lock file says. The first that is there counts,
 * and npm is last, since its file is often a leftover.
 */
export const INSTALLS: ReadonlyArray<Installs> = [
  [
    ["pnpm-lock.yaml", "pnpm install --frozen-lockfile"],
    ["bun.lock", "bun install --frozen-lockfile"],
    ["bun.lockb", "bun install --frozen-lockfile"],
    ["yarn.lock", "yarn install --frozen-lockfile"],
    ["package-lock.json", "npm ci"],
    ["npm-shrinkwrap.json", "npm ci"],
  ],
  [
    ["uv.lock", "uv sync --frozen"],
    ["poetry.lock", "poetry install"],
  ],
  [["composer.lock", "composer install"]],
]
