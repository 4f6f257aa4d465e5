import { homedir } from "node:os"
import { sep } from "node:path"
import { Array as Arr, Number as Num } from "effect"
import { count, money, preview } from "../../domain/text.ts"
import { type Row, rowsOf, type Section, SECTIONS, type Status } from "./rows.ts"

export interface View {
  readonly now: number
  readonly columns: number
  /** The project that goes without saying. */
  readonly here: string | undefined
}

/** For a section that asks nothing of the reader. */
const MOST_ROWS = 10
const WIDEST = 120
const NARROWEST = 40
const ID_WIDTH = 10
const NOTE_LENGTH = 300
const INDENT = " ".repeat(2 + ID_WIDTH)

/** Breaks only at spaces, so that an address or an id stays whole. */
const wrap = (text: string, width: number): ReadonlyArray<string> =>
  text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, "g")) ?? []

const describeRow = (row: Row, { columns, here }: View): string => {
  const width = Num.clamp(columns, { minimum: NARROWEST, maximum: WIDEST }) - INDENT.length
  const cost = row.cost ? `  ${money(row.cost)}` : ""
  const room = width - cost.length
  const place = row.directory.startsWith(homedir() + sep)
    ? row.directory.replace(homedir(), "~")
    : row.directory
  const notes = [row.directory !== here && `in ${place}`, ...row.notes]
  return [
    `  ${row.id.padEnd(ID_WIDTH)}${preview(row.headline, room).padEnd(room)}${cost}`.trimEnd(),
    ...notes.flatMap((note) => (note ? wrap(preview(note, NOTE_LENGTH), width) : [])),
  ].join(`\n${INDENT}`)
}

const SHOWN_WHOLE: ReadonlySet<Section> = new Set(["Needs you", "Machines"])

const describeSection = (section: Section, rows: ReadonlyArray<Row>, view: View): string => {
  const [shown, rest] = Arr.splitAt(rows, SHOWN_WHOLE.has(section) ? rows.length : MOST_ROWS)
  return [
    section,
    ...shown.map((row) => describeRow(row, view)),
    ...(rest.length === 0 ? [] : [`${INDENT}and ${rest.length} more, which --json lists`]),
  ].join("\n")
}

export const describeOverview = (overview: Status, view: View): string => {
  const rows = rowsOf(overview, view.now)
  const under = (section: Section) => rows.filter((row) => row.section === section)
  const usages = [...overview.goals, ...(overview.jobs ?? []), ...overview.tasks].map(
    ({ usage }) => usage,
  )
  if (rows.length === 0 && usages.length === 0) return "No goals, alarms or tasks."

  const waiting = under("Needs you").length
  const queued = under("Queued").length
  // What a round cost is known only where it ran.
  const isShared = overview.bots.some(({ machines }) => machines.length > 1)
  const summary = [
    `${waiting || "Nothing"} need${waiting > 1 ? "" : "s"} you,`,
    `${under("Finished").length} finished, ${under("Under way").length} under way${queued > 0 ? `, ${queued} queued` : ""}.`,
    `${isShared ? "This machine spent" : "Spent"} ${money(Num.sumAll(usages.map(({ cost }) => cost)))}`,
    `on ${count(Num.sumAll(usages.map(({ tokens }) => tokens)), "token")}.`,
  ].join(" ")
  const sections = SECTIONS.filter((section) => under(section).length > 0).map((section) =>
    describeSection(section, under(section), view),
  )
  return [summary, ...sections].join("\n\n")
}
