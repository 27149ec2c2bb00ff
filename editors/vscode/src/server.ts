import { serveOnStandardStreams } from "../../../src/server/node.js";

void serveOnStandardStreams();
