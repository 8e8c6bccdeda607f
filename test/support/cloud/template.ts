import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { App } from 'aws-cdk-lib';
import { bundle } from '../../../cdk/bundle.ts';
import { type PpimProps, PpimStack } from '../../../cdk/index.ts';
import { packagePath } from '../../../layers/package-root.ts';

export const REGION = 'us-east-1';
/** fauxqs knows only this one. */
export const ACCOUNT = '000000000000';

// biome-ignore lint/suspicious/noExplicitAny: a template is untyped JSON
export type Json = any;

/** Only its last part is used: clients send to their endpoint, not to this host. */
export const queueUrlOf = (arn: string) => `http://queues.invalid/${ACCOUNT}/${arn.split(':').at(-1)}`;

export interface Resource {
  id: string;
  properties: Json;
}

/** An app with the context of the project's cdk.json, and the functions bundled afresh from the sources. */
export async function createApp(directory: string, props: PpimProps) {
  const bundles = props.bundles ?? join(directory, 'bundles');
  if (!props.bundles) await bundle(bundles);
  const { context } = JSON.parse(readFileSync(packagePath('cdk.json'), 'utf8'));
  const app = new App({ outdir: join(directory, 'cdk.out'), context, autoSynth: false });
  return { app, stack: new PpimStack(app, 'Ppim', { ppim: { ...props, bundles } }) };
}

/** A synthesised template, with its references resolved to the local stack's names. */
export class Template {
  private readonly json: Json;
  private readonly assets: Json;

  constructor(readonly outdir: string) {
    const read = (file: string) => JSON.parse(readFileSync(join(outdir, file), 'utf8'));
    this.json = read('Ppim.template.json');
    this.assets = read('Ppim.assets.json');
  }

  static async synthesise(directory: string, props: PpimProps): Promise<Template> {
    const { app } = await createApp(directory, props);
    return new Template(app.synth({ skipValidation: true }).directory);
  }

  /** `type` is without `AWS::`. */
  all(type: string): Resource[] {
    return Object.entries<Json>(this.json.Resources)
      .filter(([, { Type }]) => Type === `AWS::${type}`)
      .map(([id, { Properties = {} }]) => ({ id, properties: this.resolve(Properties) }));
  }

  output(name: string): string {
    return this.resolve(this.json.Outputs[name].Value);
  }

  /** The folder of a Lambda's code or a layer's content, or of an image's context. */
  assetPath(reference: string): string {
    const hash = /[0-9a-f]{64}/.exec(reference)?.[0] ?? '';
    const entries = Object.entries<Json>({ ...this.assets.files, ...this.assets.dockerImages });
    const { source } = entries.find(([id]) => id.startsWith(hash))?.[1] ?? {};
    return join(this.outdir, source.path ?? source.directory);
  }

  /** A resource's physical name. */
  nameOf(id: string): string {
    const { Type, Properties } = this.json.Resources[id];
    return Type === 'AWS::S3::Bucket' ? id.toLowerCase() : `${id}${Properties?.FifoQueue ? '.fifo' : ''}`;
  }

  arnOf(id: string): string {
    const [, service, kind] = this.json.Resources[id].Type.toLowerCase().split('::');
    if (service === 's3') return `arn:aws:s3:::${this.nameOf(id)}`;
    return `arn:aws:${service}:${REGION}:${ACCOUNT}:${service === 'batch' ? `${kind}/` : ''}${this.nameOf(id)}`;
  }

  private ref(id: string): string {
    const pseudo: Json = { 'AWS::Region': REGION, 'AWS::AccountId': ACCOUNT, 'AWS::Partition': 'aws' };
    const type = this.json.Resources[id]?.Type;
    if (type === 'AWS::SQS::Queue') return queueUrlOf(this.arnOf(id));
    if (/^AWS::(SNS::Topic|Batch::)/.test(type)) return this.arnOf(id);
    return type ? this.nameOf(id) : (pseudo[id] ?? id);
  }

  private resolve(value: Json): Json {
    if (Array.isArray(value)) return value.map((item) => this.resolve(item));
    if (value === null || typeof value !== 'object') return value;
    if (value.Ref) return this.ref(value.Ref);
    if (value['Fn::Join']) return this.resolve(value['Fn::Join'][1]).join(value['Fn::Join'][0]);
    if (value['Fn::Sub']) return value['Fn::Sub'].replace(/\$\{(.+?)\}/g, (_: string, id: string) => this.ref(id));
    if (value['Fn::GetAtt']) {
      const [id, attribute] = value['Fn::GetAtt'];
      return attribute.endsWith('Arn') ? this.arnOf(id) : this.nameOf(id);
    }
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.resolve(item)]));
  }
}
