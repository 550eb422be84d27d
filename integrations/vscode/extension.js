// Starts `das lsp`. All the work is done there.

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @param {import("vscode").ExtensionContext} context */
exports.activate = async (context) => {
  const command = workspace.getConfiguration("das").get("path", "das");
  const documentSelector = [{ language: "pgn" }, { language: "chess-problems" }];
  const client = new LanguageClient("das", { command, args: ["lsp"] }, { documentSelector });
  context.subscriptions.push(client);
  await client.start();
};
