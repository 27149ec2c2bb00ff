// Between the editor's URIs and the server's canonical paths.
import { relative, sep } from "node:path";
import { URI, Utils } from "vscode-uri";
import { canonicalPath } from "./files.js";

export class Uris {
  /** The URIs of open documents, by path. An editor knows a document only by the URI that it gave. */
  readonly opened = new Map<string, string>();
  private roots: { readonly uri: URI; readonly path: string }[] = [];

  /** Gives their paths. A folder on the web has a scheme of its own, which its files share. */
  setRoots(uris: readonly string[]): string[] {
    this.roots = uris.map((text) => URI.parse(text)).map((uri) => ({ uri, path: pathOf(uri) }));
    return this.roots.map(({ path }) => path);
  }

  /** Undefined for a document that is no file, such as one that was never saved. */
  pathOf(text: string): string | undefined {
    const uri = URI.parse(text);
    return uri.scheme === "file" || this.roots.some((root) => root.uri.scheme === uri.scheme) ? pathOf(uri) : undefined;
  }

  /** A file in a folder that was opened through a link is named through that link too. */
  uriOf(path: string): string {
    const root = this.roots.find((each) => path.startsWith(each.path.endsWith(sep) ? each.path : each.path + sep));
    const uri = root ? Utils.joinPath(root.uri, ...relative(root.path, path).split(sep)) : URI.file(path);
    return this.opened.get(path) ?? uri.toString();
  }
}

const pathOf = (uri: URI): string => canonicalPath(uri.scheme === "file" ? uri.fsPath : uri.path);
