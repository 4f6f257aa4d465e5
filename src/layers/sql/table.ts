import { Effect, Record, Result, Schema, SchemaAST } from "effect"
import type { SqlClient, SqlError } from "effect/sql"
import { type Stored, StoreError } from "../../services/store/Database.ts"

export type Row = Record<string, unknown>
export type Query<A = Row> = Effect.Effect<ReadonlyArray<A>, SqlError.SqlError>

export const json = Schema.fromJsonString

const isNested = (ast: SchemaAST.AST): boolean =>
  SchemaAST.isUnion(ast)
    ? ast.types.some(isNested)
    : SchemaAST.isObjects(ast) || SchemaAST.isArrays(ast)

const columnOf = (field: Schema.Codec<unknown>): Schema.Top => {
  if (SchemaAST.isBoolean(field.ast)) return Schema.BooleanFromBit
  if (!isNested(field.ast)) return field
  return Schema.is(field)(null) ? Schema.Union([Schema.Null, json(field)]) : json(field)
}

type Fields = { readonly fields: Record<string, Schema.Codec<unknown, unknown>> }

/** How a struct is stored: a boolean as a bit and what is nested as JSON text, but for `exceptions`. */
export const rowOf = <A>(
  struct: Schema.Codec<A, unknown> & { readonly fields: Record<string, Schema.Codec<unknown>> },
  exceptions: Partial<Record<keyof A, Schema.Top>> = {},
): Schema.Codec<A, Row> & Fields =>
  Schema.Struct({ ...Record.map(struct.fields, columnOf), ...exceptions }) as never

/** The driver's own message only says which step failed; the database's reason is further down. */
export const rootCause = (error: unknown): string => {
  const cause: unknown = error instanceof Error ? error.cause : undefined
  if (cause instanceof Error) return rootCause(cause)
  return error instanceof Error ? error.message : String(error)
}

export const storeError = (error: unknown): StoreError =>
  new StoreError({ message: `Steward's database failed: ${rootCause(error)}`, cause: error })

export const run = <A>(query: Query<A>): Effect.Effect<ReadonlyArray<A>, StoreError> =>
  Effect.mapError(query, storeError)

export const execute = (query: Query): Effect.Effect<void, StoreError> => Effect.asVoid(run(query))

/** The values of a query's only column. */
export const column = <A>(query: Query): Stored<ReadonlyArray<A>> =>
  Effect.map(run(query), (rows) => rows.flatMap((row) => Object.values(row) as Array<A>))

export const scalar = <A>(query: Query): Stored<A | undefined> =>
  Effect.map(column<A>(query), ([value]) => value)

export const anyRow = (query: Query): Stored<boolean> =>
  Effect.map(run(query), (rows) => rows.length > 0)

/** The condition for one project's rows, or with no directory for all of the host's. */
export const inProject = (
  sql: SqlClient.SqlClient,
  { host, directory }: { readonly host: string; readonly directory: string | undefined },
  project: unknown = sql`directory`,
) => sql`host = ${host} AND ${project} = COALESCE(${directory ?? null}, ${project})`

interface Revised {
  readonly id: string | number
  readonly revision: number
}

const REMEMBERED_ROWS = 50

/**
 * Hooks and loops read the same few rows again and again, and decoding one takes far longer than
 * reading it. A row is known only if every column is as it was, whoever may have written since.
 */
const rememberingDecoder = <A extends Row>(schema: Schema.Codec<A, Row>) => {
  const decodeAnew = Schema.decodeUnknownResult(schema)
  const known = new Map<unknown, { readonly row: Row; readonly value: A }>()
  const remember = (row: Row, value: A): void => {
    if (!("revision" in row)) return
    known.delete(row["id"])
    known.set(row["id"], { row, value })
    if (known.size > REMEMBERED_ROWS) known.delete(known.keys().next().value)
  }
  const decode = (row: Row, mayRemember = true): ReturnType<typeof decodeAnew> => {
    const last = known.get(row["id"])
    if (last && Object.keys(last.row).every((key) => last.row[key] === row[key])) {
      return Result.succeed(last.value)
    }
    const decoded = decodeAnew(row)
    if (mayRemember && Result.isSuccess(decoded)) remember(row, decoded.success)
    return decoded
  }
  const noteUpdate = (before: A, after: A, changed: Row): void => {
    const last = known.get(before["id"])
    if (last?.value === before) remember({ ...last.row, ...changed }, after)
  }
  return { decode, noteUpdate }
}

export interface Table<A> {
  readonly encode: (value: A) => Row
  readonly insert: (value: A) => Effect.Effect<void, StoreError>
  readonly isReadable: (row: Row) => boolean
  /** Decodes a query's rows. One that does not decode is logged once and skipped. */
  readonly all: (query: Query) => Effect.Effect<ReadonlyArray<A>, StoreError>
  readonly first: (query: Query) => Effect.Effect<A | undefined, StoreError>
  /** Writes the columns that changed, provided that nobody else has written since `before`. */
  readonly update: (before: A & Revised, after: A & Revised) => Effect.Effect<void, StoreError>
}

export const table = <A extends Row>(
  sql: SqlClient.SqlClient,
  name: string,
  schema: Schema.Codec<A, Row> & Fields,
  fail: (error: SqlError.SqlError) => StoreError = storeError,
): Table<A> => {
  const rowsOf = (query: Query) => Effect.mapError(query, fail)
  const encode = Schema.encodeSync(schema)
  const columns = Object.entries(Record.map(schema.fields, (field) => Schema.encodeSync(field)))
  const { decode, noteUpdate } = rememberingDecoder(schema)
  const reported = new Set<unknown>()

  const all = Effect.fnUntraced(function* (query: Query) {
    const values: Array<A> = []
    const rows = yield* rowsOf(query)
    for (const row of rows) {
      // A long listing would push out the rows that are in use.
      const decoded = decode(row, rows.length <= REMEMBERED_ROWS)
      const id = row["id"] ?? row["messageID"]
      if (Result.isSuccess(decoded)) values.push(decoded.success)
      else if (!reported.has(id)) {
        reported.add(id)
        const problem = decoded.failure.message
        yield* Effect.logError(`Skipping unreadable row ${String(id)} in ${name}: ${problem}`)
      }
    }
    return values
  })

  const update = Effect.fnUntraced(function* (before: A & Revised, after: A & Revised) {
    const changed: Row = Object.fromEntries(
      columns
        .filter(([key]) => before[key] !== after[key])
        .map(([key, encodeColumn]) => [key, encodeColumn(after[key])]),
    )
    const written = yield* rowsOf(
      sql`UPDATE ${sql(name)} SET ${sql.update(changed)}
          WHERE id = ${before.id} AND revision = ${before.revision} RETURNING id`,
    )
    if (written.length === 0) {
      return yield* new StoreError({ message: `Row ${before.id} in ${name} changed meanwhile.` })
    }
    noteUpdate(before, after, changed)
  })

  return {
    encode,
    insert: (value) =>
      Effect.asVoid(rowsOf(sql`INSERT INTO ${sql(name)} ${sql.insert(encode(value))}`)),
    isReadable: (row) => Result.isSuccess(decode(row)),
    all,
    first: (query) => Effect.map(all(query), (values) => values[0]),
    update,
  }
}
