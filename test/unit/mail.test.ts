import assert from "node:assert/strict";
import { readMail } from "../../src/formats/import/mail";
import { cli, folderWith } from "../support";

const mail = (body, type = "text/plain; charset=windows-1252") =>
  [
    'From: "Dov, Ana" <ana@harbour.example>',
    "Subject: =?utf-8?q?Re:_caf=C3=A9?=",
    "Date: Fri, 1 Mar 2024 23:42:10 -0800",
    `Content-Type: ${type}`,
    "Content-Transfer-Encoding: quoted-printable",
    "",
    ...body,
  ].join("\r\n");
const turnsIn = async (...parts) =>
  (await readMail(Buffer.from(mail(...parts)))).text.split("\n\n");
const WROTE = "On Fri, Mar 1, 2024 at 9:15 AM Ida Brandt <ida@times.example>";

describe("an email", () => {
  it("gives its subject, its sender's own day, and its decoded words", async () => {
    const { title, date, text } = await readMail(Buffer.from(mail(["We didn=92t clo=", "se it."])));
    assert.deepEqual(
      [title, date, text],
      ["Re: café", "2024-03-01", "[Ana Dov]: We didn’t close it."],
    );
  });

  it("gives quoted lines to their writer, or to nobody", async () =>
    assert.deepEqual(
      await turnsIn([
        WROTE,
        "wrote:",
        "> You knew.",
        "No.",
        ">> It is rotten.",
        "> Will you go?",
        "",
        "Never.",
      ]),
      [
        "[Ida Brandt]: You knew.",
        "[Ana Dov]: No.",
        "[Unknown]: It is rotten.",
        "[Ida Brandt]: Will you go?",
        "[Ana Dov]: Never.",
      ],
    ));

  it("ends its sender's words at an earlier message's header, in any language", async () => {
    const headers = {
      "Ida Brandt": ["-----Original Message-----", "From: Ida Brandt", "Sent: Friday", "To: Ana"],
      "Nora Quist": ["Von: Nora Quist <n@ferry.example>", "Gesendet: 1. Mai 2024", "An: Ana"],
      Unknown: ["Am 01.03.2024 um 09:15 schrieb Ida <ida@times.example>:"],
    };
    for (const [writer, header] of Object.entries(headers))
      assert.deepEqual(await turnsIn(["No.", "", ...header, "", "You knew."]), [
        "[Ana Dov]: No.",
        `[${writer}]: You knew.`,
      ]);
  });

  it("is read from HTML, without struck words", async () => {
    const introduction = `<div>${WROTE.replace("<", "&lt;")} wrote:</div>`;
    const html = `<p>We will <s>never</s> open.</p>${introduction}<blockquote>When?</blockquote>`;
    assert.deepEqual(await turnsIn([html], "text/html"), [
      "[Ana Dov]: We will open.",
      "[Ida Brandt]: When?",
    ]);
  });

  it("does not give its sender the statements that it passes on", async () => {
    const quotation = '"We want all of our fees back by June."';
    assert.deepEqual(
      await turnsIn(["Hello.", "", quotation, "", "This is from the mayor:", "", "I will pay."]),
      [
        "[Ana Dov]: Hello.",
        `[Unknown]: ${quotation}`,
        "[Unknown]: This is from the mayor:",
        "[Unknown]: I will pay.",
      ],
    );
  });

  it("has its attachments named, since they are not read", () => {
    const attachment = [
      "--b",
      'Content-Disposition: attachment; filename="plan.pdf"',
      "Content-Type: application/pdf",
      "",
      "x",
    ];
    const folder = folderWith({
      "a.eml": mail(
        ["--b", "", "See the plan.", ...attachment, "--b--"],
        "multipart/mixed; boundary=b",
      ),
    });
    assert.match(
      cli(folder, "import", "a.eml", "--into", "out").stderr,
      /skipped the attachment plan\.pdf/,
    );
  });

  it("is refused where it is none", () =>
    assert.rejects(readMail(Buffer.from("Plain words.")), /not an email/));
});
