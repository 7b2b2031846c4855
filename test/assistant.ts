/** A folder for the tests of the assistants' tools. */
const article = (outlet, date, text) => `---\noutlet: ${outlet}\ndate: ${date}\n---\n\n${text}\n`;

export const FOG = "The harbour is closed until the fog lifts";
export const SECRET = "The safe is behind the green painting in the hall";
export const INVENTED = "We will build a second lighthouse on the northern rocks";

export const said = (words, speaker = "Nora Quist") => `"${words}," ${speaker} said.`;

export const NEWS = {
  "fog.news": article(
    "Harbour Times",
    "2021-03-09",
    `The ferry stayed in port on Monday.\n\n"${FOG}," said harbour master Nora Quist.`,
  ),
  "town/fares.news": article(
    "Town Crier",
    "2022-05-01",
    `${said("Fares will not rise this year", "Mayor Helen Strand")}\n\n` +
      said("Nobody has asked the sailors what they think"),
  ),
};
