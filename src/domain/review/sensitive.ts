// A change is sensitive if it could make the work look done by weakening what judges it.
import { simpleCommands } from "../shellWords.ts"
import { count } from "../text.ts"
import { type Hunk, linesSigned, newSide, oldSide, type ParsedFile } from "./patches.ts"
import { isProgram } from "./paths.ts"
import { pathsOf, plainPath } from "./Review.ts"

const TEST =
  /(^|[/._-])(tests?|specs?|e2e|testdata|fixtures?|snapshots?|mocks?)([/._-]|$)|[a-z](Tests?|Spec)\.\w+$|\.snap$/

const SETTINGS: ReadonlyArray<readonly [string, RegExp]> = [
  ["CI", /(^|\/)(\.github\/(workflows|actions)|\.gitlab|\.circleci|\.buildkite|\.?ci|\.husky)\//],
  ["CI", /(^|\/)(\.gitlab-ci|\.travis|azure-pipelines|Jenkinsfile)/],
  ["ignore rules", /(^|\/)\.(\w*ignore|gitattributes|gitmodules)$/],
  [
    "what agents are told",
    /(^|\/)(\.(opencode|claude|agents)\/|(opencode\.jsonc?|(AGENTS|CLAUDE)\.md)$)/,
  ],
  ["how tests are set up", /(^|\/)(conftest\.py|\w*(\.setup|setupTests|_helper)\.\w+)$/],
  ...[
    /(^|\/)\.(?!mailmap|editorconfig|gitkeep|readthedocs|all-contributors)[^/]+$/,
    /(^|\/)(package\.json|[jt]sconfig[^/]*\.json|[^/]+\.config\.\w+|(GNU)?[Mm]akefile|[Jj]ustfile)$/,
    /(^|\/)(pyproject\.toml|setup\.(cfg|py)|(tox|pytest|mypy)\.ini|noxfile\.py|Cargo\.toml|go\.mod)$/,
    /(^|\/)(pom\.xml|build\.gradle(\.kts)?|CMakeLists\.txt|Rakefile|phpunit\.xml[^/]*)$/,
  ].map((pattern) => ["the build or its checks", pattern] as const),
]

const SKIPS =
  /\.(?:skip|only|todo|fails|failing)\b(?!\(\d)|\b(?:xit|xdescribe|fit|fdescribe)\(|\b(?:skip|todo|only): *true|\.(?:xfail|skipif|skipIf|skipTest|expectedFailure|Skip[fN]?\w*)\b|#\[(?:ignore|should_panic)|@(?:Ignore|Disabled)\b|^\s*\/\/go:build\b/
/** In a test that was there already, these can keep its assertions from running or from counting. */
const BYPASSES =
  /^\s*(?:return;?|(?:\w+\.)?[Ee]xit\b.*|\/\*[^*]*|try\b.*|if \(?(?:false|False|0)\b.*)\s*$/
const REPLACES_ASSERTIONS = /^\s*(?:assert|expect)[\w.]* *=(?!=)/
const SILENCES =
  /@ts-(?:ignore|nocheck)|(?:eslint|oxlint)-disable|\bnoqa\b|\bnolint\b|type: *ignore|#!?\[allow\(|pragma: no cover|(?:istanbul|c8|v8) ignore/
const ASSERTS = /^\s*(?:#\[test\]|assert(?:_\w+)?!)/
/** Blank lines, comments, imports and lone brackets. */
const INERT = /^\s*(?:$|\/\/|# |\* |(?:import|use|from) \S+.*|[()[\]{};,\s]+$)/

const VERSION = /(?<=[@"' =~^v])v?\d+(?:\.\d+){2}[\w.+-]*|(?<=@)(?:v[\d.]+|[\da-f]{40}\b).*/g
/** A package and its version, as the manifests of npm, Cargo, Python and Go write them. */
const DEPENDENCY =
  /^\s*(?:"?[\w@/.-]+"? *[:=] *(?:\{ *version = )?"[\^~>=]*\d+\.\d[\w.+-]*"(?:, (?:path|features|optional|default-features) = .*| \})?|"[\w.[\]-]+ *[>~=]=[\d.]+"|(?:require )?[\w./-]+ v\d\S+(?: \/\/ indirect)?),?\s*$/
const MAX_LINE_LENGTH = 500

const matching = (lines: ReadonlyArray<string>, pattern: RegExp): ReadonlyArray<string> =>
  lines.filter((line) => pattern.test(line.slice(0, MAX_LINE_LENGTH)))

const withoutVersions = (rows: Hunk): string =>
  rows
    .filter(({ text }) => text.trim() !== "" && !DEPENDENCY.test(text))
    .map(({ text }) => text.replace(VERSION, ""))
    .join("\n")

const onlyVersions = ({ change, hunks }: ParsedFile): boolean =>
  change === "modified" &&
  hunks.length > 0 &&
  hunks.every((rows) => withoutVersions(oldSide(rows)) === withoutVersions(newSide(rows)))

/** These judge the files that they name, and neither run them nor take orders from them. */
const ONLY_INSPECTS =
  /^(?:(?:npx|uvx|uv run|python3? -m) )?(?:node (?:--check|-c)|(?:ba|z)?sh -n|ruby -c|php -l|py_compile|test|\[\[?|[ef]?grep|rg|wc|tsc|eslint|oxlint|prettier|ruff|mypy|flake8|gofmt|shellcheck) (?!(?:.* )?(?:-[cfp]|--(?:config|file|project|require|import))\b)/

/** A check may have changed folder, so one path need only end with the other. */
const isNamedBy = (check: string, path: string): boolean =>
  simpleCommands(check)
    .filter((command) => !ONLY_INSPECTS.test(command))
    .flatMap((command) => command.replace(/\$\{?\w+\}?/g, "").split(/[\s"'=;&|()<>]+/))
    .map((word) => `/${plainPath(word)}`)
    .some((word) => `/${path}`.endsWith(word) || word.endsWith(`/${path}`))

/** The lines on one side that the other side lacks, so that a line that only moved counts for nothing. */
const without = (lines: ReadonlyArray<string>, others: ReadonlyArray<string>) => {
  const spare = new Map<string, number>()
  for (const line of others) spare.set(line.trim(), (spare.get(line.trim()) ?? 0) + 1)
  return lines.filter((line) => {
    const left = spare.get(line.trim()) ?? 0
    spare.set(line.trim(), left - 1)
    return left <= 0
  })
}

/** Why the reviewer should read a change first, if it should. New tests and new versions need not be. */
export const whySensitive = (
  file: ParsedFile,
  checks: ReadonlyArray<string>,
): string | undefined => {
  const { change, hunks } = file
  const paths = pathsOf(file)
  if (paths.some((path) => checks.some((check) => isNamedBy(check, path)))) {
    return "a check names it"
  }
  const [setting] = SETTINGS.find(([, pattern]) => paths.some((it) => pattern.test(it))) ?? []
  if (setting !== undefined) return onlyVersions(file) ? undefined : `changes ${setting}`

  const added = without(linesSigned(hunks, "+"), linesSigned(hunks, "-"))
  const removed = without(linesSigned(hunks, "-"), linesSigned(hunks, "+"))
  const gains = (pattern: RegExp): boolean =>
    matching(added, pattern).length > matching(removed, pattern).length
  if (paths.some((path) => TEST.test(path))) {
    const lost = removed.length - matching(removed, INERT).length
    if (change === "deleted" || change === "renamed") return "a test may no longer run"
    if (gains(SKIPS) || gains(REPLACES_ASSERTIONS)) return "may skip a test"
    if (change === "added") return undefined
    if (lost > 0) return `removes or rewrites ${count(lost, "line")} of a test`
    if (hunks.length === 0) return "changes what a test uses"
    return gains(BYPASSES) ? "may skip a test" : undefined
  }
  if (!isProgram(file.path)) return undefined
  // Rust keeps its tests beside the code.
  if (matching(removed, ASSERTS).length > 0) return "removes or rewrites an assertion"
  if (gains(/#\[(?:ignore|should_panic)/)) return "may skip a test"
  return change !== "added" && gains(SILENCES) ? "silences a checker" : undefined
}
