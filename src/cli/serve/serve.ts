// `hlslang --serve`: runs the command lines that a host program sends, one at a time. docs/resident.md has the messages.
import { Compiler } from "../../api/index.js";
import { Failure, Status } from "../failure.js";
import { parseCommand } from "../flags/parse.js";
import { type FullIo, STDIN, STDOUT } from "../io.js";
import { isSelfContained, reportFailure, runCommand } from "../main.js";
import { MessageStream } from "./framing.js";
import { HostFiles } from "./host-files.js";

const PROTOCOL_VERSION = "1";

export async function serveHost(cwd: string): Promise<Status> {
  const stream = new MessageStream(STDIN, STDOUT);
  const compiler = new Compiler();
  stream.send("ready", PROTOCOL_VERSION, HLSLANG_VERSION);
  for (let message = stream.receive(); message && message.kind !== "quit"; message = stream.receive()) {
    if (message.kind !== "compile") throw new Failure(`expected the message 'compile', not '${message.kind}'`);
    await compileFor(stream, message.fields.map(String), cwd, compiler);
  }
  return Status.Success;
}

async function compileFor(
  stream: MessageStream,
  argv: readonly string[],
  cwd: string,
  compiler: Compiler,
): Promise<void> {
  const files = new HostFiles(stream);
  const printed: Uint8Array[] = [];
  let diagnostics = "";
  const print = (data: string | Uint8Array): void => void printed.push(Buffer.from(data));
  const io: FullIo = {
    cwd,
    stdout: print,
    stdoutBytes: print,
    stderr: (text) => (diagnostics += text),
    terminal: false,
  };
  let status: Status;
  try {
    const command = parseCommand(argv, cwd);
    if (!isSelfContained(command))
      throw new Failure("--serve takes no standard input, --batch, --watch or other service");
    command.threads = 1;
    status = await runCommand(command, argv, io, { compiler, reader: files, writer: files, color: false });
  } catch (thrown) {
    status = reportFailure(thrown, io);
  }
  if (files.breakdown) throw files.breakdown;
  stream.send("done", String(status), Buffer.concat(printed), diagnostics);
}
