import { execFileSync, spawnSync } from "node:child_process";
import { expect, test, vi } from "vitest";
import { ROOT } from "../../test/support/folder.js";
import { BuildTuner, flagsFor, phaseOfBuild } from "./tuning.js";

test("a single job is tuned once its files add up to a large one", () => {
  const tuner = new BuildTuner();
  const enter = vi.spyOn(tuner, "enter").mockImplementation(() => {});
  tuner.countSource("x".repeat(50_000));
  expect(enter).not.toHaveBeenCalled();
  tuner.countSource("x".repeat(50_000));
  expect(enter).toHaveBeenCalledWith("single");
});

test("a build stops optimizing near its end, unless a core is free", () => {
  expect(phaseOfBuild(100, 0.02, false)).toBe("early");
  expect(phaseOfBuild(2000, 0.5, false)).toBe("long");
  expect(phaseOfBuild(2000, 0.9, false)).toBe("ending");
  expect(phaseOfBuild(2000, 0.9, true)).toBe("long");
});

/** One thread goes through the sets of flags again and again, while another keeps V8's compiler and collector busy. */
const CHANGE_UNDER_LOAD = `
  const { Worker } = require("node:worker_threads");
  const change = "for (;;) for (const flags of " + process.argv[1] + ") require('node:v8').setFlagsFromString(flags);";
  new Worker(change, { eval: true });
  const source = require("node:fs").readFileSync("examples/particles.hlsl", "utf8");
  (async () => {
    for (let copy = 0; copy < 2; copy++) {
      const { compile } = await import("./dist/index.js?" + copy);
      for (let i = 0; i < 400; i++) compile(source);
    }
    process.exit(0);
  })();`;

test.runIf(flagsFor("long").length > 0)("V8 knows a build's flags, and bears a change of each at any time", () => {
  const phases = ["single", "early", "long", "ending"].map(flagsFor);
  const listing = execFileSync(process.execPath, ["--v8-options"], { encoding: "utf8" });
  const names = phases.flat().map((flag) => flag.replace(/^--(no-)?|=.*/g, ""));
  const defaults = names.map((name) => new RegExp(`default: (--(no-)?${name}(=.*)?)$`, "m").exec(listing)[1]);
  const sets = JSON.stringify(phases.flatMap((flags) => [defaults.join(" "), flags.join(" ")]));
  const { status, stderr } = spawnSync(process.execPath, ["-e", CHANGE_UNDER_LOAD, sets], {
    cwd: ROOT,
    encoding: "utf8",
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});
