/** Outlets and dates that the names of files and folders give. They are used only on request. */
import { readDateInFull } from "./dates";
import type { Details } from "./provenance";

interface Way {
  readonly label: string;
  readonly example: string;
  /** `top` is the folder that the user chose. */
  read(path: string, top: string): Omit<Details, "path"> | undefined;
}

const spaced = (name: string): string => name.replace(/[_\s]+/g, " ").trim();
const isDateOnly = (name: string): boolean => !/\p{L}/u.test(name);

export const FROM_NAMES = {
  folderOutlets: {
    label: "Outlets from folder names",
    example: "Coast Courier/2021/pier.txt",
    read(path, top) {
      const below = path.slice(top.length).split("/").slice(0, -1);
      const name = [...below, ...top.split("/").reverse()].find((folder) => !isDateOnly(folder));
      return name ? { outlet: spaced(name) } : undefined;
    },
  },
  fileOutlets: {
    label: "Outlets from file names",
    example: "Coast Courier_2021-03-09_pier.txt",
    read(path) {
      const parts = path.replace(/^.*\/|\.\w+$/g, "").split(/_| - |[- ]?\d{4}[\d-]*[- ]?/);
      const name = parts.length > 1 ? parts.find((part) => !isDateOnly(part)) : undefined;
      return name ? { outlet: spaced(name) } : undefined;
    },
  },
  dates: {
    label: "Dates from file or folder names",
    example: "2021-03-09 pier.txt, or 2021/03/09/pier.txt",
    read(path) {
      const plain = path.replaceAll("_", "-");
      const dates = [plain.slice(plain.lastIndexOf("/") + 1), plain].flatMap(
        (part) => readDateInFull(part) ?? [],
      );
      // Four figures alone in a file's name may be anything; a folder of that name is a year.
      const date =
        dates.find(({ length }) => length > 4) ?? /(?:^|\/)((?:19|20)\d\d)\//.exec(path)?.[1];
      return date ? { date } : undefined;
    },
  },
} satisfies Record<string, Way>;
