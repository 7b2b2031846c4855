/** What several articles say of one person. It is counted, so that one odd article is outvoted. */
import type { Entity, Traits } from "../../engine/analysis";
import { type Gender, isKin, rolesIn } from "../../engine/names/lexicon";
import { Circle, type Company } from "./company";
import { fieldsAgree, fieldsOf } from "./fields";
import { countsAmong, type Member, sizeOf } from "./member";

/** The evidence that a member is the person of a profile, as log odds, and in words. */
export interface Evidence {
  readonly score: number;
  readonly sharedRole?: string;
  /** Most evidence is never put in words. */
  readonly sharedNames: () => readonly string[];
}

const WEIGHT = { sameRole: 2.5, otherRole: -1, otherField: -3, otherGender: -5 };
/** Of the articles that give a person any role, this share must give one for it to be theirs. */
const USUAL_ROLE = 0.05;

export function traitsOf({ traits, titles }: Entity): Traits {
  return traits ?? { roles: titles.flatMap((title) => rolesIn(title.split(" "))), isNot: [] };
}

export function describeEvidence({ sharedRole, sharedNames }: Evidence): string[] {
  const names = sharedNames().slice(0, 2).join(" and ");
  return [
    ...(sharedRole ? [`also called ${sharedRole}`] : []),
    ...(names ? [`also named beside ${names}`] : []),
  ];
}

export class Profile {
  readonly roles: readonly string[];
  private readonly fields: readonly string[];
  private readonly gender?: Gender;
  private knownCircle?: Circle;
  /** A member is weighed in several ways before the next one is. */
  private last?: { readonly member: Member; readonly affinity: number };

  constructor(
    readonly members: readonly Member[],
    private readonly company: Company,
  ) {
    const rolesOf = ({ entity }: Member): readonly string[] => traitsOf(entity).roles;
    const titled = sizeOf(members.filter((member) => rolesOf(member).length));
    this.roles = countsAmong(members, rolesOf)
      .filter(([, count]) => count >= USUAL_ROLE * titled)
      .map(([role]) => role);
    this.fields = fieldsOf(this.roles);
    const [feminine, masculine] = ["f", "m"].map((gender) =>
      sizeOf(members.filter(({ entity }) => entity.traits?.gender === gender)),
    );
    if (feminine > 2 * masculine) this.gender = "f";
    if (masculine > 2 * feminine) this.gender = "m";
  }

  /** Whether the articles know the person chiefly as somebody's relative. */
  get isRelative(): boolean {
    return isKin(this.roles.at(0) ?? "");
  }

  affinity(member: Member): number {
    if (this.last?.member !== member)
      this.last = { member, affinity: this.circle.affinity(member) };
    return this.last.affinity;
  }

  evidenceFor(member: Member): Evidence {
    const { roles, gender } = traitsOf(member.entity);
    let score = this.affinity(member);
    const sharedRole = this.roles.find((role) => roles.includes(role));
    if (roles.length && this.roles.length) {
      score += sharedRole ? WEIGHT.sameRole : WEIGHT.otherRole;
      if (this.fields.length && !fieldsAgree(fieldsOf(roles), this.fields))
        score += WEIGHT.otherField;
    }
    if (gender && this.gender && gender !== this.gender) score += WEIGHT.otherGender;
    return { score, sharedRole, sharedNames: () => this.circle.sharedWith(member) };
  }

  /** The mean for the first few members of another profile, in the words of the best of them. */
  evidenceForAll(members: readonly Member[]): Evidence {
    const each = members.slice(0, 12).map((member) => this.evidenceFor(member));
    const best = each.reduce((a, b) => (b.score > a.score ? b : a));
    return { ...best, score: each.reduce((total, { score }) => total + score, 0) / each.length };
  }

  private get circle(): Circle {
    this.knownCircle ??= new Circle(this.members, this.company);
    return this.knownCircle;
  }
}
