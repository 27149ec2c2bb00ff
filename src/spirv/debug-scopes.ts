// Finds the lexical block that a position is in.
import type { Position } from "../base/position.js";
import { lastAtOrBefore } from "../base/search.js";
import type { Sources } from "../base/sources.js";
import type { SourceBlock } from "../ir/debug.js";

interface SortedChildren {
  readonly starts: readonly Position[];
  readonly blocks: readonly SourceBlock[];
}

export class BlockFinder {
  private readonly sorted = new Map<SourceBlock, SortedChildren>();

  constructor(private readonly sources: Sources) {}

  /** The innermost block around `pos`. Code from outside the body, such as a default argument, is in `body` itself. */
  find(body: SourceBlock, pos: Position): SourceBlock {
    let block = body;
    for (let child = this.childAt(block, pos); child; child = this.childAt(block, pos)) block = child;
    return block;
  }

  private childAt(parent: SourceBlock, pos: Position): SourceBlock | undefined {
    const { sources } = this;
    const holds = ({ start, end }: SourceBlock): boolean => sources.isBetween(pos, start, end);
    const site = sources.expansionSite(pos);
    // The positions of a file that the block includes are not between those of its braces.
    if (site > sources.expansionSite(parent.end)) return parent.children.find(holds);
    const { starts, blocks } = this.childrenOf(parent);
    const candidate: SourceBlock | undefined = blocks[lastAtOrBefore(starts, site)];
    return candidate && holds(candidate) ? candidate : undefined;
  }

  private childrenOf(parent: SourceBlock): SortedChildren {
    let children = this.sorted.get(parent);
    if (!children) {
      const startOf = ({ start }: SourceBlock): Position => this.sources.expansionSite(start);
      const blocks = parent.children.toSorted((a, b) => startOf(a) - startOf(b));
      children = { starts: blocks.map(startOf), blocks };
      this.sorted.set(parent, children);
    }
    return children;
  }
}
