import type { PageController, TableRole } from "#wasm";
import type { Engine } from "../engine.ts";
import type { ImportOptions } from "../import/reader.ts";
import { isJsonTable } from "../import/signatures.ts";
import { findEmbeddedLink, findFragment, unpackLink } from "../share/link.ts";
import type { Autosave } from "./autosave.ts";
import type { RenderLoop } from "./render-loop.ts";
import { isEmbedded } from "./tab-state.ts";
import { isTextField } from "./text-field.ts";
import type { Workers } from "./workers.ts";

// A project holds up to three tables, each a little longer as JSON than as a file.
const MAX_PROJECT_BYTES = 256 * 2 ** 20;

// A link inside such a file is a cell or an instruction.
const TABLE_FILE_NAME = /\.(csv|tsv|tab|arff|xlsx|jsonl?)$/i;

interface SourceFile {
  fileId: number;
  name: string;
  bytes: Uint8Array;
  options: ImportOptions;
}

/** Opens files from the picker, drag and drop and the clipboard, and projects from links. */
export class FileImporter {
  readonly #engine: Engine;
  readonly #page: PageController;
  readonly #renderLoop: RenderLoop;
  readonly #workers: Workers;
  readonly #autosave: Autosave;
  readonly #picker = document.querySelector("#picker") as HTMLInputElement;
  /** Every import, by its SourceFileId::options, retained for reimporting with different options. */
  readonly #sources: SourceFile[] = [];
  #lastFileId = 0;
  #pickerRole: TableRole | undefined;

  constructor(
    engine: Engine,
    page: PageController,
    renderLoop: RenderLoop,
    workers: Workers,
    autosave: Autosave,
  ) {
    this.#engine = engine;
    this.#pickerRole = engine.TableRole.Main;
    this.#page = page;
    this.#renderLoop = renderLoop;
    this.#workers = workers;
    this.#autosave = autosave;
    this.#picker.addEventListener("change", () => {
      this.#openFiles([...(this.#picker.files ?? [])], this.#pickerRole);
      this.#picker.value = ""; // so that the same file can be picked again
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.#openFiles([...(event.dataTransfer?.files ?? [])], this.#getDropRole());
    });
    addEventListener("paste", (event) => this.#handlePaste(event));
    // A frame's saved work belongs to its link, and is looked up when the frame loads.
    addEventListener("hashchange", () =>
      isEmbedded ? location.reload() : this.openLink(location.hash, "address"),
    );
  }

  /** Without a `role`, it picks submissions. */
  pickFile(role?: TableRole): void {
    this.#pickerRole = role;
    this.#picker.multiple = !role;
    this.#picker.click();
  }

  reimportFile(optionsId: number, role: TableRole, option: string, value: unknown): void {
    const source = this.#sources[optionsId];
    if (source) void this.#importTable(role, { ...source, options: { ...source.options, [option]: value } });
  }

  /** True if `url` is a link to a project, whether or not that could be opened. */
  openLink(url: string, origin: "address" | "import" = "import"): boolean {
    const fragment = findFragment(url);
    if (fragment === undefined) return false;
    const link = unpackLink(fragment);
    if ("error" in link) this.#page.reportLinkError(this.#engine.LinkErrorCode[link.error]);
    else this.#autosave.replaceDocument(() => this.#page.openProject(link.project, ""), origin);
    this.#renderLoop.request();
    return true;
  }

  #handlePaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (isTextField(event.target)) return;
    if (this.#page.isShowingGradebook() && text) {
      this.readSubmissionLinks(text);
      return;
    }
    if (this.openLink(text)) return;
    // Single-line text is not a table. Text has priority over files, since spreadsheets also copy an image.
    const file =
      text.trim().includes("\n") || findEmbeddedLink(text)
        ? new File([text], this.#page.makePastedTableName())
        : text
          ? undefined
          : event.clipboardData?.files[0];
    if (file) this.#openFiles([file], this.#getDropRole());
  }

  readSubmissionLinks(text: string): void {
    void this.#addSubmissions([new File([text], new Date().toLocaleString(document.documentElement.lang))]);
  }

  #getDropRole(): TableRole | undefined {
    return this.#page.isShowingGradebook() ? undefined : this.#engine.TableRole.Main;
  }

  #openFiles(files: File[], role: TableRole | undefined): void {
    if (role) void this.#openFile(files[0], role);
    else void this.#addSubmissions(files);
  }

  async #addSubmissions(files: File[]): Promise<void> {
    const endPendingTask = this.#renderLoop.beginPendingTask();
    try {
      const { MAX_ZIP_BYTES, readSubmissionFile } = await import("../import/submissions.ts");
      const sources = [];
      for (const file of files) {
        // A directory cannot be read.
        const bytes = await file
          .slice(0, MAX_ZIP_BYTES + 1)
          .arrayBuffer()
          .catch(() => undefined);
        sources.push(
          ...(bytes
            ? readSubmissionFile(this.#engine, file.name, new Uint8Array(bytes))
            : [{ name: file.name, error: this.#engine.LinkErrorCode.MissingFile }]),
        );
      }
      if (sources.length > 0) this.#page.addSubmissions(sources);
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      this.#page.reportError(error.message);
    }
    endPendingTask();
  }

  async #openFile(file: File | undefined, role: TableRole): Promise<void> {
    if (!file) return;
    const endPendingTask = this.#renderLoop.beginPendingTask();
    try {
      const head = await file.slice(0, 2 ** 18).text();
      const linkIndex =
        TABLE_FILE_NAME.test(file.name) && !findFragment(head) ? undefined : findEmbeddedLink(head);
      if (linkIndex !== undefined) {
        if (role === this.#engine.TableRole.Main) this.openLink((await file.text()).slice(linkIndex));
        else this.#page.reportLinkError(this.#engine.LinkErrorCode.NotATable);
        return endPendingTask();
      }
      const isProject =
        /\.json$/i.test(file.name) && role === this.#engine.TableRole.Main && !isJsonTable(head);
      const maxBytes = isProject ? MAX_PROJECT_BYTES : this.#engine.IMPORT_LIMITS.maxFileBytes;
      // Read at most one byte past the limit, which is enough for the importer to reject the file.
      const bytes = new Uint8Array(await file.slice(0, maxBytes + 1).arrayBuffer());
      if (!isProject)
        await this.#importTable(role, { fileId: ++this.#lastFileId, name: file.name, bytes, options: {} });
      else this.#autosave.replaceDocument(() => this.#page.openProject(bytes, file.name));
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      this.#page.reportReadError(file.name, error.message);
    }
    endPendingTask();
  }

  async #importTable(role: TableRole, source: SourceFile): Promise<void> {
    const { name, bytes, options } = source;
    const endPendingTask = this.#renderLoop.beginPendingTask();
    // reimportFile() is called during a frame, so wait for that frame to end.
    await Promise.resolve();
    if (this.#page.beginImport(name)) {
      const reference = role === this.#engine.TableRole.Main ? undefined : this.#page.getPackedTable();
      const reply = await this.#workers.run({ read: { bytes, options, ...(reference && { reference }) } });
      const optionsId = this.#sources.push(source) - 1;
      if ("error" in reply) this.#page.reportReadError(name, reply.error);
      else this.#page.openTable(name, role, reply.bytes, source.fileId, optionsId);
    }
    endPendingTask();
  }
}
