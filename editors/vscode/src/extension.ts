import * as vscode from "vscode";
import { Listed, MemoryList } from "./list";
import { Server } from "./server";

let server: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const running = (server = new Server(() => list.refresh()));
  const list = new MemoryList(running);
  const { registerCommand } = vscode.commands;
  context.subscriptions.push(
    vscode.window.registerTreeDataProvider("codemem.memories", list),
    vscode.window.onDidChangeActiveTextEditor(() => list.refresh()),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("codemem.path") && running.restart(),
    ),
    registerCommand("codemem.restart", () => running.restart()),
    registerCommand("codemem.rememberThis", () => rememberSelection(running)),
    registerCommand("codemem.openListed", ({ uri, id }: Listed) => running.run("open", { uri, id })),
    registerCommand("codemem.confirmListed", ({ uri, id, fingerprint }: Listed) =>
      running.run("confirm", { uri, id, fingerprint }),
    ),
  );
  await running.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}

async function rememberSelection(server: Server): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) {
    void vscode.window.showInformationMessage("codemem: Select the code that the memory is about.");
  } else if (server.isRunning || (await server.restart())) {
    const { document, selection } = editor;
    // A selection often starts on the blank line above its code.
    const blank = document.getText(selection).search(/\S|$/);
    const { line } = document.positionAt(document.offsetAt(selection.start) + blank);
    const written = document.getText(selection).trimEnd().length;
    const end = document.positionAt(document.offsetAt(selection.start) + written);
    await server.run("remember", { uri: document.uri.toString(), line, last_line: end.line });
  }
}
