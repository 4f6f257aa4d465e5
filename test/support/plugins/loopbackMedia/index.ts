import { makePlugin } from "../../../../src/index.ts"
import { layerOver } from "../../../../src/layers/HttpsMedia.ts"
import { network } from "../../../../src/layers/media/network.ts"

/** These addresses are only judged. No connection is made to either. */
const [PUBLIC, PRIVATE] = ["93.184.216.34", "10.0.0.1"]

/** Steward on a network where `localhost` counts as public, and every download is from loopback. */
export default makePlugin({
  media: layerOver({
    resolve: async (hostname) => [hostname === "localhost" ? PUBLIC : PRIVATE],
    get: (url, _address, signal) => network.get(url, "127.0.0.1", signal),
  }),
})
