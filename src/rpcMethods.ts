import type { StewardRpc } from "./rpc.ts"

type Methods = typeof StewardRpc.methods
export type Method = keyof Methods
export type Input<M extends Method> = Methods[M]["input"]["Type"]
export type Output<M extends Method> = Methods[M]["output"]["Type"]
