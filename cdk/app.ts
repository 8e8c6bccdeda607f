import { App, Validations } from 'aws-cdk-lib';
import { AwsSolutionsChecks } from 'cdk-nag';
import { PpimStack } from './stack.ts';

const app = new App();
// From cdk.json it is an object, and from `cdk --context` a string.
const context = app.node.tryGetContext('ppim');
const ppim = typeof context === 'string' ? JSON.parse(context) : context;
new PpimStack(app, app.node.tryGetContext('stackName') ?? 'Ppim', { ppim });
Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
