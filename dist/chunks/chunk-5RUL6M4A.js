import{createRequire as __require}from'node:module';const require=__require(import.meta.url);
import{o as t,p as o}from"./chunk-64PSBK2L.js";var a=(e,r="true")=>t(e,r),s=e=>t(e,""),c=e=>o(e);export{a,s as b,c};
