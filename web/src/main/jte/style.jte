<style>
@raw
:root {
  color-scheme: light dark;
  --page: #fff; --panel: #f5f6f8; --line: #d8dce2; --text: #1b1f24; --muted: #5c6570;
  --link: #0b5cc4; --good: #17753a; --warn: #8f5b00; --bad: #c0242c;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #111418; --panel: #1a1f26; --line: #333b45; --text: #e4e8ed; --muted: #9aa4b0;
    --link: #74b0ff; --good: #56c77a; --warn: #e3ad3c; --bad: #ff8078;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 68rem; margin: 0 auto; padding: 1.5rem 1.25rem 4rem; }
h1 { margin: 0; font-size: 1.6rem; }
h2 { margin: 2.5rem 0 .5rem; padding-top: 1rem; border-top: 1px solid var(--line); font-size: 1.2rem; }
h3 { margin: 1.5rem 0 .4rem; font-size: 1rem; }
h4 { margin: 1rem 0 .3rem; font-size: .9rem; }
p { margin: .4rem 0; }
a { color: var(--link); text-decoration: none; }
a:hover, a:focus-visible { text-decoration: underline; }
code, pre { font: 13px/1.45 ui-monospace, monospace; }
pre { margin: .3rem 0; padding: .6rem .75rem; max-height: 32rem; overflow: auto; background: var(--panel); border-radius: 6px; }
table { width: 100%; margin: .75rem 0; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .35rem 1rem .35rem 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
thead th { color: var(--muted); font-size: .8rem; font-weight: 500; }
tbody th { font-weight: 500; }
details { border-bottom: 1px solid var(--line); }
details > div { padding: .25rem 0 1rem 1.1rem; scroll-margin-top: 3rem; }
summary { padding: .35rem 0; cursor: pointer; overflow-wrap: anywhere; }
details:has(> :target) > summary { background: var(--panel); }
.wide { overflow-x: auto; }
.good { color: var(--good); }
.warn { color: var(--warn); }
.bad { color: var(--bad); }
.muted { color: var(--muted); }
.tag { padding: .05rem .45rem; border: 1px solid; border-radius: 4px; font-size: .75rem; font-weight: 600; white-space: nowrap; }
.notice { margin: .75rem 0; padding: .5rem .75rem; border-left: 4px solid var(--warn); background: var(--panel); }
.rates td { white-space: nowrap; vertical-align: middle; }
.plot { width: 38%; min-width: 11rem; padding-right: 1.75rem; }
.plot svg { display: block; width: 100%; height: 20px; overflow: visible; }
.plot text { fill: var(--muted); font-size: 11px; text-anchor: middle; }
.axis { stroke: var(--line); }
.bar { stroke: var(--muted); stroke-dasharray: 2 2; }
.span { stroke: currentColor; stroke-width: 6; stroke-linecap: round; opacity: .45; }
.point { fill: currentColor; }
@endraw
</style>
