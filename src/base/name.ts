/** An identifier. Within one compile, equal spellings are the same object. */
export interface Name {
  /** Small and dense. */
  readonly id: number;
  readonly text: string;
}

const PAGE_BITS = 5;
const PAGE_SIZE = 1 << PAGE_BITS;

/** A table by name id. It is paged so that its cost follows the names in it, not those that a header cache has seen. */
export class NameMap<T> {
  private readonly pages: ((T | undefined)[] | undefined)[] = [];

  get(name: Name): T | undefined {
    return this.at(name.id);
  }

  at(id: number): T | undefined {
    const index = id >> PAGE_BITS;
    const page = index < this.pages.length ? this.pages[index] : undefined;
    return page === undefined ? undefined : page[id & (PAGE_SIZE - 1)];
  }

  copy(): NameMap<T> {
    const copy = new NameMap<T>();
    for (const page of this.pages) copy.pages.push(page?.slice());
    return copy;
  }

  set(name: Name, value: T | undefined): void {
    const index = name.id >> PAGE_BITS;
    while (this.pages.length <= index) this.pages.push(undefined);
    let page = this.pages[index];
    if (page === undefined) {
      page = new Array<T | undefined>(PAGE_SIZE);
      this.pages[index] = page;
    }
    page[name.id & (PAGE_SIZE - 1)] = value;
  }
}
