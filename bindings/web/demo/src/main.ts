// Small, so that it can say what went wrong if the rest does not load.

import { curtain } from "./page/messages.js";

try {
  const { play } = await import("./play.js");
  await play();
  curtain("");
} catch (error) {
  curtain(`The demo could not start. It needs WebAssembly and WebGL 2. (${error})`);
}
