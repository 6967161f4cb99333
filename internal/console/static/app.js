import {bar, el, fullName, link, pill, plural, table} from './dom.js';
import {heatMap} from './fleet.js';

const $ = id => document.getElementById(id);
const isProblem = object => !['ok', 'unknown'].includes(object.level);

// Long lists are drawn in part, worst first, which keeps the page quick at any size.
const firstRows = {problems: 8, fleet: 40};
const moreRows = 200;
const shown = {};

let overview;
let connected = true;

function age(time) {
  const seconds = (new Date(time) - Date.now()) / 1000;
  const [unit, size] = [['year', 31557600], ['day', 86400], ['hour', 3600], ['minute', 60]].find(([, s]) => Math.abs(seconds) >= 2 * s) ?? ['second', 1];
  return el('time', {datetime: time, title: time}, new Intl.RelativeTimeFormat('en').format(Math.round(seconds / size), unit));
}

function bytes(n) {
  const power = Math.min(Math.floor(Math.log2(Math.max(n, 1)) / 10), 5);
  return `${+(n / 1024 ** power).toFixed(1)} ${['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'][power]}`;
}

function usage({usage: u}) {
  if (!u) return '';
  const share = Math.max(u.quotaBytes ? u.bytes / u.quotaBytes : 0, u.quotaObjects ? u.objects / u.quotaObjects : 0);
  const size = bytes(u.bytes) + (u.quotaBytes ? ` of ${bytes(u.quotaBytes)}` : '');
  const objects = u.quotaObjects ? `${u.objects.toLocaleString()} of ${plural(u.quotaObjects, 'object')}` : plural(u.objects, 'object');
  const limited = u.quotaBytes || u.quotaObjects;
  return [`${size}, ${objects}`, limited && bar(`${Math.round(100 * share)}% of its quota`, [[share > 0.9 ? 'NonCompliant' : 'used', share]])];
}

function lifetime(object) {
  if (object.expires) return ['expires ', age(object.expires)];
  if (object.version) return [`version ${object.version}, made `, age(object.rotated ?? object.created)];
  return '';
}

const entries = object => el('span.chips', Object.entries(object.entries ?? {}).map(([name, ready]) => pill(ready ? 'ok' : 'notReady', `${ready ? '✓' : '✕'} ${name}`)));

const routeLevels = {unprotected: 'attention', closed: 'stalled', unverified: 'notReady', protected: 'ok'};

function routeRow(route) {
  const policies = route.policies.map(text => {
    const [, kind, namespace, name] = text.match(/^(\S+) ([^/]+)\/(.+)$/) ?? [];
    return kind ? link({kind, namespace, name}) : text;
  });
  return [pill(routeLevels[route.state], route.state), [route.route, route.rule && el('small', route.rule)], route.hostnames.join(', '),
    (route.matches ?? []).join(', '), route.gateway ?? '', [el('span.chips', policies), route.problem && el('small', route.problem)]];
}

/** Fills a section with the first of its items, or hides it if it has none. */
function section(id, items, draw, whenEmpty) {
  const limit = shown[id] ?? firstRows[id] ?? 8;
  const rest = items.length - limit;
  $(id).hidden = !items.length && !whenEmpty;
  $(id).lastElementChild.replaceChildren(el('div', items.length ? draw(items.slice(0, limit)) : whenEmpty,
    rest > 0 && el('button.more', {type: 'button', 'data-more': id, 'data-limit': limit}, rest > moreRows ? `Show ${moreRows} more of ${rest.toLocaleString()}` : `Show ${rest} more`)));
}

function render() {
  const text = $('filter').value.trim().toLowerCase();
  const matches = name => name.toLowerCase().includes(text);
  const objects = overview.objects.filter(object => matches(`${object.kind} ${fullName(object)}`));
  const rest = new Set(objects);
  const take = test => objects.filter(object => test(object) && rest.delete(object));
  const focused = document.activeElement.closest('main section');
  const {why, more} = document.activeElement.dataset;
  const scrolled = [...document.querySelectorAll('main section')].map(s => [s, s.querySelector('.scroll')?.scrollTop, s.querySelector('.scroll')?.scrollLeft]);

  section('problems', objects.filter(isProblem), some => table(['State', 'Kind', 'Object', 'Reason', 'Message'],
    some.map(o => [pill(o.level), o.kind, link(o), o.reason, el('span.message', o.message)])),
  el('p.calm', text ? 'No problem matches the filter.' : overview.objects.length ? 'Everything is ready.' : 'There are none of Purser’s objects here yet.'));
  const {grid} = overview;
  const anyPolicy = grid.policies.some(policy => matches(fullName(policy)));
  section('fleet', [...grid.clusters.keys()].filter(row => anyPolicy || matches(grid.clusters[row])), rows => heatMap(grid, rows));
  section('routes', (overview.routes ?? []).filter(route => matches(`${route.route} ${route.hostnames}`)),
    some => table(['Protection', 'Route', 'Hosts', 'Matches', 'Gateway', 'Policies'], some.map(routeRow)));
  const simple = (heading, fact) => some => table(['State', 'Object', heading], some.map(o => [pill(o.level), [link(o), el('small', o.kind)], fact(o)]));
  section('keys', take(o => o.kind === 'TransitKey' || o.kind === 'CertificateAuthority' || o.expires), simple('Age', lifetime));
  section('secrets', take(o => o.kind === 'SecretSet'), simple('Entries', entries));
  section('buckets', take(o => o.kind === 'Bucket'), simple('Usage', usage));
  section('others', [...rest].filter(o => !isProblem(o)), some => table(['State', 'Kind', 'Object', 'Reason'], some.map(o => [pill(o.level), o.kind, link(o), o.reason])));

  // An update must not move the reader.
  for (const [s, top, left] of scrolled) s.querySelector('.scroll')?.scrollTo(left, top);
  [...(focused?.querySelectorAll('button') ?? [])].find(b => b.dataset.why === why && b.dataset.more === more)?.focus({preventScroll: true});
  renderSummary();
}

function renderSummary() {
  const problems = overview?.objects.filter(isProblem).length;
  const outdated = connected ? overview.outdated : 'purser console does not answer, so this may be out of date';
  $('banner').hidden = !outdated;
  $('banner').textContent = outdated ? `Not live: ${outdated}.` : '';
  if (!overview) return;
  const [level, text] = outdated ? ['unknown', 'Not live'] : problems ? ['notReady', plural(problems, 'problem')] : ['ok', 'No problems'];
  $('summary').replaceChildren(pill(level, text), ` ${plural(overview.objects.length, 'object')}`);
  document.title = problems ? `(${problems}) Purser` : 'Purser';
  $('footer').textContent = overview.unreadable ? `You may not list: ${overview.unreadable.join(', ')}.` : '';
}

function tree(node) {
  return el('li', el('div.node', pill(node.level), el('span', el('small', node.kind), el('b', fullName(node))), el('span.reason', node.reason)),
    node.level !== 'ok' && node.message && el('p', node.message), node.detail && el('pre', node.detail),
    node.children && el('ul', node.children.map(tree)));
}

async function explain() {
  const query = $('why').dataset.query;
  let content;
  try {
    const response = await fetch(`api/why?${query}`);
    if (!response.ok) throw new Error(await response.text());
    const {cause, fix, tree: root} = await response.json();
    content = [cause && el('dl.cause', el('dt', 'Cause'), el('dd', el('b', `${cause.kind} ${fullName(cause)}: `), cause.message), el('dt', 'Fix'), el('dd', fix)),
      el('ul.tree', tree(root))];
  } catch (error) {
    content = el('p', error.message);
  }
  // Leaving an unchanged answer alone keeps what the reader has selected in it.
  const body = el('div', content);
  if (query === $('why').dataset.query && !body.isEqualNode($('why-body').firstChild)) $('why-body').replaceChildren(body);
}

document.addEventListener('click', event => {
  const {why, more, limit} = event.target.closest('button')?.dataset ?? {};
  if (why) {
    const query = new URLSearchParams(why);
    $('why').dataset.query = why;
    $('why').dataset.from = event.target.closest('section').id;
    $('why-title').textContent = `${query.get('kind')} ${fullName(Object.fromEntries(query))}${query.get('cluster') ? ` on ${query.get('cluster')}` : ''}`;
    $('why-body').replaceChildren(el('p', 'Loading…'));
    $('why').showModal();
    explain();
  } else if (more) {
    shown[more] = +limit + moreRows;
    render();
  } else if (event.target === $('close') || event.target === $('why')) {
    $('why').close();
  }
});
// The button that opened the dialog may have been drawn anew meanwhile.
$('why').addEventListener('close', () => {
  const {from, query} = $('why').dataset;
  if (!document.activeElement.closest('main, header')) [...$(from).querySelectorAll('button')].find(b => b.dataset.why === query)?.focus();
});
document.addEventListener('keydown', event => {
  if (event.key === '/' && event.target !== $('filter') && !$('why').open) {
    event.preventDefault();
    $('filter').focus();
  }
});
$('filter').addEventListener('input', () => overview && render());
setInterval(() => overview && render(), 60_000); // for the ages

const events = new EventSource('api/events');
events.onmessage = event => {
  [overview, connected] = [JSON.parse(event.data), true];
  render();
  if ($('why').open) explain();
};
events.onerror = () => {
  connected = false;
  renderSummary();
};
