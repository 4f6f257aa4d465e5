// Made from src/ by `npm run generate`. Do not edit.
import { load } from "../src/loadInNode.js"

export const { StewardRpc } = await load("./rpc.ts")
