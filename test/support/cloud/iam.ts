import type { Json, Template } from './template.ts';

/** One permission that a request needs. */
export interface Permission {
  action: string;
  resource: string;
  context?: Record<string, string>;
}

function matches(patterns: string | string[], value = ''): boolean {
  const escaped = (pattern: string) => pattern.replace(/[.+^${}()|[\]\\]/g, '\\$&');
  const expression = (pattern: string) => `^${escaped(pattern).replaceAll('*', '.*').replaceAll('?', '.')}$`;
  return [patterns].flat().some((pattern) => new RegExp(expression(pattern), 's').test(value));
}

function grants({ Effect, Action, Resource, Condition = {} }: Json, { action, resource, context = {} }: Permission) {
  const { StringLike = {}, ...unknown } = Condition;
  if (Effect !== 'Allow' || Object.keys(unknown).length > 0)
    throw new Error('This check cannot judge such a statement');
  const holds = Object.entries<string[]>(StringLike).every(
    ([key, like]) => key in context && matches(like, context[key]),
  );
  return holds && matches(Action, action) && matches(Resource, resource);
}

/** Judges requests by the template's identity policies. A principal is a role's or a managed policy's logical id. */
export class Iam {
  private readonly statements = new Map<string, Json[]>();

  constructor(template: Template) {
    for (const { id, properties } of [...template.all('IAM::Policy'), ...template.all('IAM::ManagedPolicy')]) {
      for (const principal of properties.Roles ?? [id]) {
        this.statements.set(principal, [
          ...(this.statements.get(principal) ?? []),
          ...properties.PolicyDocument.Statement,
        ]);
      }
    }
  }

  allows(principal: string, permission: Permission): boolean {
    return (this.statements.get(principal) ?? []).some((statement) => grants(statement, permission));
  }
}
