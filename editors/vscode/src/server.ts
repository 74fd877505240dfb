import * as vscode from "vscode";
import { LanguageClient, Middleware } from "vscode-languageclient/node";
import { findProgram } from "./program";

/** What the server's commands take. */
export interface Request {
  uri: string;
  line?: number;
  last_line?: number;
  text?: string;
  id?: string;
  ids?: string[];
}

/** A row of the server's `codemem.list`. */
export interface Memory {
  id: string;
  summary: string;
  about: string;
  status: string;
  fingerprint: string | null;
  line: number;
  markdown: string;
}

/** `codemem lsp`, with VS Code's own prompts in place of the protocol's. */
export class Server {
  private client?: LanguageClient;
  private readonly log = vscode.window.createOutputChannel("codemem", { log: true });
  private refused = ""; // Text that could not be stored, kept for the next try.

  constructor(private readonly onChange: () => void) {}

  get isRunning(): boolean {
    return this.client?.isRunning() ?? false;
  }

  async restart(): Promise<boolean> {
    await this.stop();
    const command = await findProgram();
    if (!command) return false;
    this.client = new LanguageClient(
      "codemem",
      { command, args: ["lsp"] },
      { documentSelector: [{ scheme: "file" }], outputChannel: this.log, middleware: this.middleware() },
    );
    await this.client.start();
    this.onChange();
    return true;
  }

  async stop(): Promise<void> {
    if (this.isRunning) await this.client?.dispose();
  }

  async run<Answer>(name: string, request: Request): Promise<Answer | undefined> {
    return this.isRunning ? vscode.commands.executeCommand(`codemem.${name}`, request) : undefined;
  }

  private middleware(): Middleware {
    return {
      // The server sends diagnostics again whenever a file's memories may have changed.
      handleDiagnostics: (uri, diagnostics, next) => {
        next(uri, diagnostics);
        this.onChange();
      },
      provideCodeLenses: async (document, token, next) => {
        const lenses = await next(document, token);
        for (const { command } of lenses ?? []) {
          if (command) command.title = withoutIcons(command.title);
        }
        return lenses;
      },
      executeCommand: async (command, [request]: Request[], next) => {
        const send = (more: Partial<Request>) => next(command, [{ ...request, ...more }]);
        if (command === "codemem.remember" && request.text === undefined) {
          const text = await vscode.window.showInputBox({
            prompt: "What should the next person to touch this code know?",
            value: this.refused,
            ignoreFocusOut: true,
          });
          this.refused = text?.trim() && !(await send({ text })) ? text : "";
        } else if (command === "codemem.open" && (request.ids?.length ?? 0) > 1) {
          const id = await this.pick(request);
          if (id) await send({ ids: [id] });
        } else {
          return send({});
        }
      },
    };
  }

  private async pick({ uri, ids }: Request): Promise<string | undefined> {
    const memories = (await this.run<Memory[]>("list", { uri })) ?? [];
    const choices = (ids ?? []).map((id) => ({
      label: withoutIcons(memories.find((memory) => memory.id === id)?.summary ?? id),
      description: id,
    }));
    return (await vscode.window.showQuickPick(choices, { title: "Open which memory?" }))?.description;
  }
}

/** VS Code would draw the `$(pwd)` of a shell command as an icon. */
function withoutIcons(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, "\\$&");
}
