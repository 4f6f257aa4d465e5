import { Session } from "./Session.ts"
import type { World } from "./World.ts"

type State = Record<string, unknown>

/** A bot's story as a crash would leave it, which any later version can take up. */
export interface Moment {
  readonly name: string
  readonly story: string
  readonly phase: string
  /** The statements that make the database. */
  readonly database: ReadonlyArray<string>
  readonly elapsed: number
  readonly names: number
  readonly quirks: World["quirks"]
  readonly sessions: ReadonlyArray<Session>
  readonly files: State
  readonly forge: State
  readonly judge: State
  readonly maintainer: State
}

/** JSON that keeps maps and sets, and leaves out the way back to the world. */
export const encode = (moments: Moment | ReadonlyArray<Moment>): string =>
  JSON.stringify(moments, (key, value) => {
    if (key === "world") return undefined
    if (value instanceof Map) return { $map: [...value] }
    return value instanceof Set ? { $set: [...value] } : value
  })

export const decode = (text: string): Array<Moment> =>
  JSON.parse(text, (_, value) => {
    if (value?.$map) return new Map(value.$map)
    return value?.$set ? new Set(value.$set) : value
  })

/** Needs a world with an empty disk. */
export const restore = (world: World, maintainer: object, moment: Moment): void => {
  for (const statement of moment.database) world.equipment.disk.read(statement)
  for (const session of moment.sessions) {
    world.sessions.set(session.id, Object.assign(new Session("", ""), session))
  }
  world.timeline.elapsed = moment.elapsed
  Object.assign(world, { names: moment.names, quirks: moment.quirks })
  Object.assign(world.files, moment.files)
  Object.assign(world.forge, moment.forge)
  Object.assign(world.judge, moment.judge)
  Object.assign(maintainer, moment.maintainer)
}
