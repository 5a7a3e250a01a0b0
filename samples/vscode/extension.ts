// Starts `slangish lsp`, which does all the work.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { commands, window, workspace, type ExtensionContext } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const LANGUAGES = ["slang", "glsl", "hlsl"];
const WATCHED = "**/{shaders.toml,*.slang,*.slangh,*.hlsl,*.hlsli,*.glsl,*.h}";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const watcher = workspace.createFileSystemWatcher(WATCHED);
  const restart = async (): Promise<void> => {
    await deactivate();
    const program = workspace.getConfiguration("slangish").get("path", "slangish");
    if (!(await runs(program))) {
      void explainAbsence(program);
      return;
    }
    client = new LanguageClient("slangish", "slangish", { command: program, args: ["lsp"] }, {
      documentSelector: ["file", "untitled"].flatMap((scheme) => LANGUAGES.map((language) => ({ scheme, language }))),
      initializationOptions: workspace.getConfiguration("slangish"),
      synchronize: { fileEvents: watcher },
    });
    await client.start();
  };
  context.subscriptions.push(
    watcher,
    commands.registerCommand("slangish.restart", restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("slangish") && restart()),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  const running = client;
  client = undefined;
  await running?.dispose();
}

function runs(program: string): Promise<boolean> {
  return promisify(execFile)(program, ["--version"]).then(() => true, () => false);
}

async function explainAbsence(program: string): Promise<void> {
  const message = `Can't run "${program}". Install slangish with "cargo install --path ." in its repository, or say where it is.`;
  if (await window.showErrorMessage(message, "Set the path")) {
    await commands.executeCommand("workbench.action.openSettings", "slangish.path");
  }
}
