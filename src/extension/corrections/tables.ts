import * as vscode from "vscode";
import { checkDecoded, checkSize } from "../../formats/articleFile";
import { LARGEST_TABLE, TABLE_REMEDY } from "../../formats/editedTable";
import { causeOf } from "../../formats/plainText";
import { answered, prompts } from "../prompts";
import { decode, fileName, readFile } from "../workspace/files";

/** Reads a CSV file that was given, or that the user picks. */
export async function readTableFile<T>(
  given: vscode.Uri | undefined,
  title: string,
  read: (text: string) => T,
): Promise<T> {
  const uri =
    given ??
    answered(await prompts().showOpenDialog({ title, filters: { CSV: ["csv", "tsv"] } }))[0];
  try {
    checkSize((await vscode.workspace.fs.stat(uri)).size, LARGEST_TABLE);
    const bytes = await readFile(uri);
    return read(checkDecoded(await decode(bytes, { uri }), bytes, TABLE_REMEDY));
  } catch (error) {
    throw new Error(`Cannot use ${fileName(uri)}: ${causeOf(error)}`, { cause: error });
  }
}

/** The first few of some names, for a message. */
export const someOf = (names: readonly string[]): string =>
  names.slice(0, 5).join(", ") + (names.length > 5 ? ` and ${names.length - 5} more` : "");
