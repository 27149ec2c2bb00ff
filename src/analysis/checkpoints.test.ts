import { expect, test, vi } from "vitest";
import { Dice } from "../../test/random/dice.js";
import { Analyzer, analyze } from "../api/index.js";
import { Preprocessor } from "../preprocess/preprocessor.js";

/** Enough work for a checkpoint, and every kind of state that the preprocessor has. */
const COSTLY = `#pragma once
#define TEN(x) x x x x x x x x x x
#if TEN(TEN(TEN(TEN(+1)))) > 0
#define SIZE 2
#endif
#pragma pack_matrix(row_major)
#pragma push_macro("SIZE")
#pragma dxc diagnostic ignored "-Wconversion"
#warning early
static const int first = __COUNTER__;
#line 40 "renamed"
struct Box { vector<vector<float, 1>, 2> wrong; };
`;

const DOCUMENT = `#ifndef GUARD
#define GUARD
#include "costly"
#undef SIZE
#pragma pop_macro("SIZE")
#include "costly"
cbuffer C { float2x3 m; float a[SIZE]; };
static const int second = __COUNTER__;
float f(float3 v) { return v * unknown; }
#endif
`;

const everything = (analysis) => [
  analysis.diagnostics,
  analysis.files,
  analysis.problems(),
  analysis.occurrences(),
  analysis.inlayHints(),
  analysis.inactiveRanges(),
];

test.each(["main", "document"])(
  "with %s open, edits give what fresh analyses give, and most start at a checkpoint",
  (open) => {
    const dice = new Dice(3);
    const analyzer = new Analyzer();
    const saves = vi.spyOn(Preprocessor.prototype, "save");
    const original = {
      main: open === "main" ? DOCUMENT : '#include "document"\n#include "document"\nstatic int b = SIZE;',
      document: DOCUMENT,
      costly: COSTLY,
    };
    const rounds = 80;
    for (let round = 0; round < rounds; round++) {
      const files = { ...original };
      const name = round % 8 === 7 ? dice.pick(Object.keys(files)) : open;
      const words = files[name].split(/\b/);
      words.splice(dice.below(words.length), dice.below(2), dice.pick(words));
      files[name] = words.join("") + (round === 50 ? " ".repeat(100_000) : "");
      const defines = round % 20 === 9 ? { GUARD: 1 } : {};
      const options = { fileName: "main", document: open, include: (path) => files[path], defines };
      expect(everything(analyzer.analyze(files.main, options)), files[name]).toEqual(
        everything(analyze(files.main, options)),
      );
    }
    expect(saves.mock.calls.length).toBeGreaterThan(0);
    expect(saves.mock.calls.length).toBeLessThan(rounds / 2);
    saves.mockRestore();
  },
);
