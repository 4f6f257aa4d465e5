import { Effect, Layer } from "effect"
import { Media } from "../services/Media.ts"
import type { Network } from "./media/network.ts"
import { onFirstUse } from "./onFirstUse.ts"

export const layerOver = (network?: Network): Layer.Layer<Media> =>
  Layer.effect(
    Media,
    onFirstUse(
      Effect.promise(async () => (await import("./media/operations.ts")).makeMedia(network)),
      ["download", "read"],
    ),
  )

export const layer: Layer.Layer<Media> = layerOver()
