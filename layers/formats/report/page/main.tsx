import { render } from 'preact';
import { DATA_ELEMENT_ID, type ReportData } from '../report-data.ts';
import { App } from './app.tsx';

const data: ReportData = JSON.parse(document.getElementById(DATA_ELEMENT_ID)?.textContent ?? '');
render(<App {...data} />, document.body.appendChild(document.createElement('div')));
