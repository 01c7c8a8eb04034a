<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.mediawiki.org/xml/export-0.11/ http://www.mediawiki.org/xml/export-0.11.xsd" version="0.11" xml:lang="en">
  <!-- The text of this sample wiki is model-written. It is not Wikipedia. -->
  <siteinfo>
    <sitename>sixhop sample</sitename>
    <dbname>sample</dbname>
    <case>first-letter</case>
    <namespaces>
      <namespace key="-2" case="first-letter">Media</namespace>
      <namespace key="-1" case="first-letter">Special</namespace>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">Talk</namespace>
      <namespace key="2" case="first-letter">User</namespace>
      <namespace key="3" case="first-letter">User talk</namespace>
      <namespace key="4" case="first-letter">Project</namespace>
      <namespace key="5" case="first-letter">Project talk</namespace>
      <namespace key="6" case="first-letter">File</namespace>
      <namespace key="7" case="first-letter">File talk</namespace>
      <namespace key="8" case="first-letter">MediaWiki</namespace>
      <namespace key="9" case="first-letter">MediaWiki talk</namespace>
      <namespace key="10" case="first-letter">Template</namespace>
      <namespace key="11" case="first-letter">Template talk</namespace>
      <namespace key="12" case="first-letter">Help</namespace>
      <namespace key="13" case="first-letter">Help talk</namespace>
      <namespace key="14" case="first-letter">Category</namespace>
      <namespace key="15" case="first-letter">Category talk</namespace>
    </namespaces>
  </siteinfo>
  <page><title>Main Page</title><ns>0</ns><id>1</id>
    <revision><id>1001</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Main Page''' is the front page of the sixhop sample wiki. This is a small, model-written sample for trying out the tool; it is not [[Wikipedia]]. Good places to start are [[Philosophy]], [[Chuck Norris]], [[Computer programming]], [[Rome]] and [[Zebra]].</text>
    </revision></page>
  <page><title>Philosophy</title><ns>0</ns><id>2</id>
    <revision><id>1002</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Short description|Study of basic questions}}
'''Philosophy''' is the reasoned study of basic questions about [[knowledge]], existence and value. Its branches include [[logic]] and [[ethics]], and its questions overlap with those of [[science]] and [[religion]].

== Traditions ==
Western philosophy owes much to [[Plato]] and [[Aristotle]]. Long traditions of their own grew up in [[India]] and [[China]].

[[Category:Philosophy]]</text>
    </revision></page>
  <page><title>Knowledge</title><ns>0</ns><id>3</id>
    <revision><id>1003</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Knowledge''' is a grasp of facts or skills, and what it takes to have it is an old question of [[philosophy]]. [[Plato]] asked how it differs from true opinion. People gain it through experience and [[Logic|reasoning]], and pass it on through [[language]].

[[Category:Philosophy]]</text>
    </revision></page>
  <page><title>Science</title><ns>0</ns><id>4</id>
    <revision><id>1004</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Science''' is the pursuit of [[knowledge]] by testing explanations against evidence. The natural sciences include [[physics]], [[chemistry]], [[biology]] and [[astronomy]]. Many of their theories are stated in [[mathematics]].

== Method ==
A scientific claim must be open to testing. [[Galileo]] was an early champion of experiment.

[[Category:Science]]</text>
    </revision></page>
  <page><title>Mathematics</title><ns>0</ns><id>5</id>
    <revision><id>1005</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Mathematics''' is the field of [[knowledge]] that deals with number, shape and structure. Its results are proved by [[logic]]. It is a basic tool of [[physics]] and [[computer science]].

== Branches ==
Its branches include algebra, geometry, [[topology]] and [[graph theory]]. [[Isaac Newton]] was one of the inventors of calculus.

[[Category:Mathematics]]</text>
    </revision></page>
  <page><title>Logic</title><ns>0</ns><id>6</id>
    <revision><id>1006</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Logic''' is the branch of [[philosophy]] that studies valid reasoning. [[Aristotle]] gave an early systematic account of it. Formal logic is also part of [[maths]] and underlies the circuits of [[computer]]s.

[[Category:Philosophy]] [[Category:Mathematics]]</text>
    </revision></page>
  <page><title>Ethics</title><ns>0</ns><id>7</id>
    <revision><id>1007</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Ethics''' is the branch of [[philosophy]] that asks how people ought to live and act. [[Aristotle]] built his account of it around good character. Its questions also arise in [[law]] and [[religion]].

[[Category:Philosophy]]</text>
    </revision></page>
  <page><title>Plato</title><ns>0</ns><id>8</id>
    <revision><id>1008</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Plato''' was a [[philosopher]] of ancient [[Greece]] and a pupil of [[Socrates]]. He founded the Academy in Athens, where [[Aristotle]] studied. His dialogues discuss justice, love and [[knowledge]].

[[Category:Philosophers]]</text>
    </revision></page>
  <page><title>Aristotle</title><ns>0</ns><id>9</id>
    <revision><id>1009</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Aristotle''' was a [[philosopher]] of ancient [[Greece]] who studied under [[Plato]]. He wrote on [[logic]], [[ethics]], [[biology]] and [[theatre|drama]].

== Teaching ==
He tutored Alexander the Great and founded a school in Athens called the Lyceum.

[[Category:Philosophers]]</text>
    </revision></page>
  <page><title>Physics</title><ns>0</ns><id>10</id>
    <revision><id>1010</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Physics''' is the [[science]] of matter, energy and motion. It uses [[mathematics]] to describe phenomena such as [[gravity]] and light. [[Isaac Newton]], [[Marie Curie]] and [[Einstein]] are among its best-known figures.

[[Category:Science]]</text>
    </revision></page>
  <page><title>Chemistry</title><ns>0</ns><id>11</id>
    <revision><id>1011</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Chemistry''' is the [[science]] of substances and how they change. It explains how [[chemical element|elements]] join to form compounds such as [[water]]. It borders on both [[physics]] and [[biology]].

[[Category:Science]]</text>
    </revision></page>
  <page><title>Biology</title><ns>0</ns><id>12</id>
    <revision><id>1012</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Biology''' is the [[science]] of living things, including [[animal]]s, plants and microbes. The theory of [[evolution]] ties its branches together. It draws on [[chemistry]] to explain how cells work.

[[Category:Science]]</text>
    </revision></page>
  <page><title>Astronomy</title><ns>0</ns><id>13</id>
    <revision><id>1013</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Astronomy''' is the [[science]] of stars, [[planet]]s and the rest of the universe beyond [[Earth]]. People have long used it to keep [[calendar]]s. [[Galileo]] was among the first to turn a telescope on the sky.

[[Category:Science]]</text>
    </revision></page>
  <page><title>Geography</title><ns>0</ns><id>14</id>
    <revision><id>1014</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Geography''' is the [[science]] of places and of how people live in them. It describes the [[continent]]s and oceans of the [[Earth]] as well as its [[country|countries]] and [[city|cities]].

[[Category:Science]]</text>
    </revision></page>
  <page><title>History</title><ns>0</ns><id>15</id>
    <revision><id>1015</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''History''' is the branch of [[knowledge]] concerned with the [[human]] past. Historians work from records and remains, which are plentiful for the [[20th century]] and scarcer for the [[Roman Empire]] or ancient [[Egypt]].

[[Category:History]]</text>
    </revision></page>
  <page><title>Society</title><ns>0</ns><id>16</id>
    <revision><id>1016</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Society''' is the shared life of [[human]]s in organised groups. A society is held together by [[language]], custom and [[law]], and often by [[religion]].

[[Category:Society]]</text>
    </revision></page>
  <page><title>Human</title><ns>0</ns><id>17</id>
    <revision><id>1017</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Humans''' (in [[Latin]], ''Homo sapiens'') are [[mammal]]s that walk upright and have large brains. They [[evolution|evolved]] in [[Africa]] and spread across the world. They use [[language]], make [[art]] and live in complex [[society|societies]].

[[Category:Society]] [[Category:Mammals]]</text>
    </revision></page>
  <page><title>Art</title><ns>0</ns><id>18</id>
    <revision><id>1018</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Art''' is creative [[human]] work made to express ideas or feelings. Its forms include painting, [[music]], [[literature]], [[theatre]] and [[film]].

[[Category:Arts]]</text>
    </revision></page>
  <page><title>Language</title><ns>0</ns><id>19</id>
    <revision><id>1019</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Language''' is a system for combining [[word]]s to convey meaning. [[Human]]s speak or sign thousands of languages, [[English language|English]] among them. Artificial ones include the [[programming language]]s.

[[Category:Languages]]</text>
    </revision></page>
  <page><title>Word</title><ns>0</ns><id>20</id>
    <revision><id>1020</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Word''' is the name for a unit of [[language]] that has a meaning and can stand alone. Many [[English language|English]] words come from [[Latin]]. Choosing and arranging words is the craft of [[literature]].

[[Category:Languages]]</text>
    </revision></page>
  <page><title>English language</title><ns>0</ns><id>21</id>
    <revision><id>1021</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''English''' is a Germanic [[language]] that arose in England. It is the main language of the [[UK]], the [[US]] and [[Australia]]. [[Shakespeare]] is its most famous playwright.

[[Category:Languages]]</text>
    </revision></page>
  <page><title>Latin</title><ns>0</ns><id>22</id>
    <revision><id>1022</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Latin''' is the [[language]] that was spoken in ancient [[Rome]] and spread with the [[Roman Empire]]. The national languages of [[Italy]] and [[France]] descend from it.

[[Category:Languages]]</text>
    </revision></page>
  <page><title>Literature</title><ns>0</ns><id>23</id>
    <revision><id>1023</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Literature''' is [[language]] used as an [[art]]. It includes poetry, novels and plays for the [[theatre]]. Its genres range from tragedy to [[science fiction]] and detective stories like those about [[Sherlock Holmes]].

[[Category:Arts]]</text>
    </revision></page>
  <page><title>Albert Einstein</title><ns>0</ns><id>24</id>
    <revision><id>1024</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Short description|German-born physicist}}
'''Albert Einstein''' (born [[1879]]) was a [[physicist]] who developed the theory of relativity, which gave a new account of [[gravity]]. He was awarded the 1921 [[Nobel Prize]] in Physics.&lt;ref&gt;The prize singled out his work on the photoelectric effect, not relativity.&lt;/ref&gt; He was born in [[Germany]] and settled in the [[United States]] in 1933.

== Later life ==
He became an American citizen in [[1940]]. He played [[music]] on the violin for much of his life.

&lt;references/&gt;

[[Category:Scientists]]</text>
    </revision></page>
  <page><title>Isaac Newton</title><ns>0</ns><id>25</id>
    <revision><id>1025</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Isaac Newton''' was an English [[physicist]] who set out laws of motion and of [[gravity]]. His work in [[mathematics]] included calculus. He wrote his ''Principia'' in [[Latin]] and later ran the Royal Mint in [[London]].

[[Category:Scientists]]</text>
    </revision></page>
  <page><title>Marie Curie</title><ns>0</ns><id>26</id>
    <revision><id>1026</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Marie Curie''' was a Polish-born [[physicist]] and [[chemistry|chemist]] who studied radioactivity in [[Paris]]. With her husband Pierre she discovered the [[chemical element|elements]] polonium and radium. She won the [[Nobel Prize]] twice.

== War work ==
During the First World War she organised mobile X-ray units in [[France]].

[[Category:Scientists]]</text>
    </revision></page>
  <page><title>Charles Darwin</title><ns>0</ns><id>27</id>
    <revision><id>1027</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Charles Darwin''' was an English [[biology|naturalist]] who explained [[evolution]] by natural selection. His voyage on the ''Beagle'' took him to [[Brazil]], the [[Galápagos Islands]] and [[Australia]].

== Books ==
''On the Origin of Species'' appeared in 1859. A later book applied its ideas to [[human]]s.

[[Category:Scientists]]</text>
    </revision></page>
  <page><title>Galileo Galilei</title><ns>0</ns><id>28</id>
    <revision><id>1028</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Galileo Galilei''' was an Italian [[astronomy|astronomer]] who observed the mountains of the [[Moon]], the phases of [[Venus]] and four moons of [[Jupiter]]. He was tried in [[Rome]] in 1633 for holding that the Earth moves around the [[Sun]].

[[Category:Scientists]]</text>
    </revision></page>
  <page><title>Gravity</title><ns>0</ns><id>29</id>
    <revision><id>1029</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Gravity''' is, in [[physics]], the attraction between things that have mass. It keeps the [[Moon]] and the [[planet]]s in their orbits. [[Isaac Newton]] described it as a force and [[Albert Einstein]] as a curving of space and time.

[[Category:Science]]</text>
    </revision></page>
  <page><title>Evolution</title><ns>0</ns><id>30</id>
    <revision><id>1030</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Evolution''' is, in [[biology]], change in the inherited traits of living things over generations. [[Charles Darwin]] showed how natural selection drives it. It accounts for the descent of [[bird]]s from dinosaurs and of [[dog]]s from wolves.

[[Category:Science]]</text>
    </revision></page>
  <page><title>Nobel Prize</title><ns>0</ns><id>31</id>
    <revision><id>1031</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Nobel Prize''' is the name of a set of awards for [[physics]], [[chemistry]], medicine, [[literature]] and peace. They were first given in 1901. A [[List of Nobel laureates|list of laureates]] includes both people and organisations.

[[Category:Science]]</text>
    </revision></page>
  <page><title>Chemical element</title><ns>0</ns><id>32</id>
    <revision><id>1032</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Chemical element''' is the term in [[chemistry]] for a substance whose atoms all have the same number of protons. [[Oxygen]], [[gold]] and [[Mercury (element)|mercury]] are examples.

[[Category:Chemical elements]]</text>
    </revision></page>
  <page><title>Mercury (element)</title><ns>0</ns><id>33</id>
    <revision><id>1033</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Short description|Chemical element, a liquid metal}}
'''Mercury''' (symbol Hg, from the [[Latin]] ''hydrargyrum'') is a [[chemical element]], a toxic metal that is liquid at room temperature. It is far denser than [[water]] and dissolves [[gold]].

== Name ==
Alchemists paired the metal with [[Mercury (planet)|the planet]], and it is one of several things called [[Mercury]].

[[Category:Chemical elements]]</text>
    </revision></page>
  <page><title>Gold</title><ns>0</ns><id>34</id>
    <revision><id>1034</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Gold''' is a [[chemical element]], a soft yellow metal that does not react with the [[oxygen]] in air. It was prized in ancient [[Egypt]] and has been mined on a large scale in [[South Africa]]. Winners at the [[Olympics]] receive gold medals.

[[Category:Chemical elements]]</text>
    </revision></page>
  <page><title>Oxygen</title><ns>0</ns><id>35</id>
    <revision><id>1035</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Oxygen''' is a [[chemical element]] that makes up about a fifth of the air on [[Earth]]. [[Animal]]s breathe it, and with hydrogen it forms [[water]].

[[Category:Chemical elements]]</text>
    </revision></page>
  <page><title>Water</title><ns>0</ns><id>36</id>
    <revision><id>1036</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Water''' is a [[chemistry|chemical]] compound of hydrogen and [[oxygen]]. It covers about seven tenths of the [[Earth]], and is found as ice on [[Mars]] and the [[Moon]].</text>
    </revision></page>
  <page><title>Planet</title><ns>0</ns><id>37</id>
    <revision><id>1037</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Planet''' is the term in [[astronomy]] for a large body that orbits a star and is rounded by its own [[gravity]]. The [[Solar System]] has eight, of which [[Jupiter]] is the largest. [[Earth]] is one of the four rocky ones.

[[Category:Solar System]]</text>
    </revision></page>
  <page><title>Solar System</title><ns>0</ns><id>38</id>
    <revision><id>1038</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Solar System''' is the name for the [[Sun]] and everything that orbits it. Its [[planet]]s run from [[Mercury (planet)|Mercury]] out to [[Neptune]]. A belt of asteroids lies between [[Mars]] and [[Jupiter]].

[[Category:Solar System]]</text>
    </revision></page>
  <page><title>Sun</title><ns>0</ns><id>39</id>
    <revision><id>1039</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''The Sun''' is, in [[astronomy]], an ordinary star, and it lies at the centre of the [[Solar System]]. Its [[gravity]] holds the planets in orbit and its light warms the [[Earth]].

[[Category:Solar System]]</text>
    </revision></page>
  <page><title>Moon</title><ns>0</ns><id>40</id>
    <revision><id>1040</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Short description|Natural satellite of Earth}}
'''The Moon''' is the natural satellite of the [[Earth]]. Its [[gravity]] is the main cause of the tides, and its phases gave the [[calendar]] its months. People first walked on it during [[Apollo 11]].

[[Category:Solar System]]</text>
    </revision></page>
  <page><title>Mercury (planet)</title><ns>0</ns><id>41</id>
    <revision><id>1041</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Short description|First planet from the Sun}}
'''Mercury''' is the smallest [[planet]] of the [[Solar System]] and the nearest to the [[Sun]]. Its cratered surface resembles that of the [[Moon]]. It is named after the messenger god of [[Roman mythology]].

== Orbit ==
It circles the Sun in about 88 days. A slow drift in its orbit was explained by [[Einstein]]'s general relativity.

{{Planets}}

[[Category:Planets]]</text>
    </revision></page>
  <page><title>Venus</title><ns>0</ns><id>42</id>
    <revision><id>1042</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Venus''' is the second [[planet]] from the [[Sun]]. It is nearly the size of [[Earth]], but its thick atmosphere makes it far hotter. It is named after the goddess of love in [[Roman mythology]].

{{Planets}}

[[Category:Planets]]</text>
    </revision></page>
  <page><title>Earth</title><ns>0</ns><id>43</id>
    <revision><id>1043</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Short description|Third planet from the Sun}}
'''Earth''' is the third [[planet]] from the [[Sun]] and the home of [[human]]s. Most of its surface is [[water]], and most of its land lies in the [[continent]]s. It is orbited by the [[Moon]].

{{Planets}}

[[Category:Planets]]</text>
    </revision></page>
  <page><title>Mars</title><ns>0</ns><id>44</id>
    <revision><id>1044</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Mars''' is the fourth [[planet]] from the [[Sun]], coloured red by iron oxide. Its surface shows that [[water]] once flowed there. It is a favourite setting of [[science fiction]].

{{Planets}}

[[Category:Planets]]</text>
    </revision></page>
  <page><title>Jupiter</title><ns>0</ns><id>45</id>
    <revision><id>1045</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Jupiter''' is the largest [[planet]] of the [[Solar System]]. [[Galileo]] observed its four biggest moons in 1610. Like [[Saturn]], it is made mostly of hydrogen and helium.

{{Planets}}

[[Category:Planets]]</text>
    </revision></page>
  <page><title>Saturn</title><ns>0</ns><id>46</id>
    <revision><id>1046</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Saturn''' is the sixth [[planet]] from the [[Sun]], orbiting between [[Jupiter]] and [[Uranus]]. Its bright rings are made mostly of [[water]] ice.

{{Planets}}

[[Category:Planets]]</text>
    </revision></page>
  <page><title>Uranus</title><ns>0</ns><id>47</id>
    <revision><id>1047</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Uranus''' is the seventh [[planet]] from the [[Sun]], and spins almost on its side. It is similar in size to [[Neptune]]. Many of its moons are named after characters from [[Shakespeare]].

{{Planets}}

[[Category:Planets]]</text>
    </revision></page>
  <page><title>Neptune</title><ns>0</ns><id>48</id>
    <revision><id>1048</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Neptune''' is the eighth [[planet]] from the [[Sun]]. It was found in 1846, after its position had been predicted by [[mathematics]] from the motion of [[Uranus]]. It is named after the sea god of [[Roman mythology]].

{{Planets}}

[[Category:Planets]]</text>
    </revision></page>
  <page><title>Apollo 11</title><ns>0</ns><id>49</id>
    <revision><id>1049</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Short description|First crewed Moon landing}}
'''Apollo 11''' was the 1969 spaceflight that first landed people on the [[Moon]]. It was launched by the [[United States]] and steered with the help of an onboard [[computer]]. Millions watched on [[television]] as [[Neil Armstrong]] stepped onto the surface.

[[Category:Solar System]]</text>
    </revision></page>
  <page><title>Mercury</title><ns>0</ns><id>50</id>
    <revision><id>1050</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Mercury''' is a name with several meanings. It may refer to:
* [[Mercury (planet)]], the planet nearest the Sun
* [[Mercury (element)]], a liquid metal
* Mercury, the messenger god of [[Roman mythology]]
* [[Freddie Mercury]], the singer of Queen
__DISAMBIG__</text>
    </revision></page>
  <page><title>Computer science</title><ns>0</ns><id>51</id>
    <revision><id>1051</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Computer science''' is the [[science]] of computation. It studies [[algorithm]]s, [[programming language]]s and the design of [[computer]]s. It grew out of [[mathematics]] through the work of [[Alan Turing]] and others.

[[Category:Computing]]</text>
    </revision></page>
  <page><title>Computer</title><ns>0</ns><id>52</id>
    <revision><id>1052</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Computer''' is the name for a machine that carries out [[algorithm]]s automatically. Writing its instructions is called [[programming]]. Early electronic computers were built during [[World War II]], and billions have since been joined to the [[Internet]].

[[Category:Computing]]</text>
    </revision></page>
  <page><title>Computer programming</title><ns>0</ns><id>53</id>
    <revision><id>1053</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Short description|Writing instructions for computers}}
'''Computer programming''' is the work of writing instructions for a [[computer]]. Programmers express [[algorithm]]s in a [[programming language]] such as [[Python (programming language)|Python]] or [[C++]].

== History ==
[[Ada Lovelace]] published an early program in 1843. [[Fortran]] made high-level languages popular more than a century later.

== Debugging ==
Finding and fixing mistakes in a program is called debugging. It calls for testing and careful [[logic]].

[[Category:Computing]]</text>
    </revision></page>
  <page><title>Programming language</title><ns>0</ns><id>54</id>
    <revision><id>1054</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Programming language''' is the term for an artificial [[language]] used in [[computer programming]]. [[Fortran]] and [[Lisp]] are early examples, and [[C (programming language)|C]] shaped many later ones. A [[list of programming languages]] shows how varied they are.

[[Category:Computing]]</text>
    </revision></page>
  <page><title>Algorithm</title><ns>0</ns><id>55</id>
    <revision><id>1055</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Algorithm''' is the term in [[mathematics]] and [[computer science]] for a step-by-step method of solving a problem. Breadth-first search, for example, finds shortest paths in a [[graph theory|graph]]. Turning an algorithm into working code is part of [[programming]].

[[Category:Mathematics]] [[Category:Computing]]</text>
    </revision></page>
  <page><title>C (programming language)</title><ns>0</ns><id>56</id>
    <revision><id>1056</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''C''' is a [[programming language]] created by Dennis Ritchie at [[Bell Labs]] around [[1972]]. It was used to rewrite [[Unix]], and [[C++]] grew out of it.

{{Programming languages}}

[[Category:Programming languages]]</text>
    </revision></page>
  <page><title>C++</title><ns>0</ns><id>57</id>
    <revision><id>1057</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''C++''' is a [[programming language]] that Bjarne Stroustrup developed by adding classes to [[C (programming language)|C]].&lt;ref&gt;The name plays on the operator that adds one to a variable.&lt;/ref&gt; It is used in [[programming]] where speed matters, and it influenced [[Java (programming language)|Java]].

&lt;references/&gt;

{{Programming languages}}

[[Category:Programming languages]]</text>
    </revision></page>
  <page><title>Python (programming language)</title><ns>0</ns><id>58</id>
    <revision><id>1058</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Short description|General-purpose programming language}}
'''Python''' is a [[programming language]] first released by Guido van Rossum in 1991. It is named after [[Monty Python]]. Its main interpreter is written in [[C (programming language)|C]], and it is widely used in [[science]].

{{Programming languages}}

[[Category:Programming languages]]</text>
    </revision></page>
  <page><title>Java (programming language)</title><ns>0</ns><id>59</id>
    <revision><id>1059</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Java''' is a [[programming language]] released by Sun Microsystems in 1995. Its syntax resembles that of [[C++]]. Its programs run on a virtual machine, which lets them move between kinds of [[computer]] and helped them spread on the [[Internet]].

{{Programming languages}}

[[Category:Programming languages]]</text>
    </revision></page>
  <page><title>Fortran</title><ns>0</ns><id>60</id>
    <revision><id>1060</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Fortran''' is a [[programming language]] developed at IBM in the [[USA]] and released in 1957. It was designed for numerical [[mathematics]] and has been used heavily in [[physics]].

{{Programming languages}}

[[Category:Programming languages]] [[Category:Articles to be expanded]]</text>
    </revision></page>
  <page><title>Lisp</title><ns>0</ns><id>61</id>
    <revision><id>1061</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Lisp''' is a [[programming language]] that John McCarthy began designing in [[1958]]. It borrows notation from mathematical [[logic]] and writes programs as nested lists. It was long the main language of artificial intelligence research in [[computer science]].

{{Programming languages}}

[[Category:Programming languages]]</text>
    </revision></page>
  <page><title>Unix</title><ns>0</ns><id>62</id>
    <revision><id>1062</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Unix''' is a [[computer]] operating system begun in the [[United States]] in 1969. Being rewritten in [[C (programming language)|C]] made it easy to move to new machines. Much of the early software of the [[Internet]] was developed on it.

[[Category:Computing]]</text>
    </revision></page>
  <page><title>Alan Turing</title><ns>0</ns><id>63</id>
    <revision><id>1063</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Alan Turing''' was a British [[mathematician]] and a founder of [[computer science]]. Born in [[London]], he helped break German ciphers during [[WWII]]. He also devised an early program for playing [[chess]].

== Ideas ==
In 1936 he described an abstract machine that made the notion of an [[algorithm]] precise.

[[Category:Scientists]]</text>
    </revision></page>
  <page><title>Ada Lovelace</title><ns>0</ns><id>64</id>
    <revision><id>1064</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Ada Lovelace''' was an English [[mathematician]] who wrote about Charles Babbage's planned mechanical [[computer]]. Her notes contain an [[algorithm]] that is often called the first published [[computer programming|program]]. She suggested that such a machine might compose [[music]].

[[Category:Scientists]]</text>
    </revision></page>
  <page><title>Internet</title><ns>0</ns><id>65</id>
    <revision><id>1065</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''The Internet''' is a worldwide network of [[computer]] networks. It grew from research funded by the [[United States]] in the [[20th century]]. It carries email and the web, including sites such as [[Wikipedia]].

[[Category:Computing]]</text>
    </revision></page>
  <page><title>Wikipedia</title><ns>0</ns><id>66</id>
    <revision><id>1066</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Wikipedia''' is a free encyclopedia on the [[Internet]], written by volunteers. It began in [[English language|English]] in 2001 and gathers [[knowledge]] in hundreds of languages. The links between its articles form a large [[graph theory|graph]].

[[Category:Computing]]</text>
    </revision></page>
  <page><title>Graph theory</title><ns>0</ns><id>67</id>
    <revision><id>1067</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Graph theory''' is the branch of [[mathematics]] that studies points joined by links. It supplies [[algorithm]]s for finding routes through networks such as the [[Internet]]. Applied to friendships, it gives a way to test the idea of [[six degrees of separation]].

== Origin ==
The subject is usually traced to Leonhard Euler, who showed that no walk could cross each of the seven bridges of Königsberg exactly once.

[[Category:Mathematics]]</text>
    </revision></page>
  <page><title>Six degrees of separation</title><ns>0</ns><id>68</id>
    <revision><id>1068</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Six degrees of separation''' is the idea that any two people in [[society]] are joined by a short chain of acquaintances. It can be studied with [[graph theory]]. One game based on it links [[actor]]s to [[Kevin Bacon]], and another links articles on [[Wikipedia]].

[[Category:Mathematics]]</text>
    </revision></page>
  <page><title>Film</title><ns>0</ns><id>69</id>
    <revision><id>1069</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Film''' is the [[art]] of moving pictures. Most story films are performed by [[actor]]s, and many are made in [[Hollywood]] or [[India]].

== History ==
The Lumière brothers showed films to a paying audience in [[Paris]] in 1895. [[Charlie Chaplin]] was a star of the silent era that followed.

[[Category:Arts]]</text>
    </revision></page>
  <page><title>Actor</title><ns>0</ns><id>70</id>
    <revision><id>1070</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Actor''' is the word for a person who plays a character in [[theatre]], [[film]] or [[television]]. Some, like [[Patrick Stewart]], make their name on the stage, while others, like [[Tom Hanks]], are known mainly from the screen.

[[Category:Arts]]</text>
    </revision></page>
  <page><title>Theatre</title><ns>0</ns><id>71</id>
    <revision><id>1071</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Theatre''' is the [[art]] in which [[actor]]s perform before a live audience. Tragedy and comedy flourished in ancient [[Greece]]. The West End of [[London]] and Broadway in [[New York City]] are famous theatre districts.

[[Category:Arts]]</text>
    </revision></page>
  <page><title>Television</title><ns>0</ns><id>72</id>
    <revision><id>1072</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Television''' is a medium that sends sound and [[film|moving pictures]] to distant screens. It reached a mass audience in the [[20th century]]. It carries news, [[sport]] and drama series such as ''[[The Wire]]'' and ''[[Star Trek: The Next Generation]]''.

[[Category:Arts]]</text>
    </revision></page>
  <page><title>Hollywood</title><ns>0</ns><id>73</id>
    <revision><id>1073</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Hollywood''' is a district of Los Angeles whose name stands for the [[film]] industry of the [[United States]]. [[Charlie Chaplin]] built a studio there. Its Walk of Fame honours [[actor]]s and musicians, among them [[Michael Jackson]].

[[Category:Arts]]</text>
    </revision></page>
  <page><title>Chuck Norris</title><ns>0</ns><id>74</id>
    <revision><id>1074</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Short description|American actor and martial artist}}
'''Chuck Norris''' (born [[1940]]) is known as an [[actor]] and [[martial arts|martial artist]] from the [[United States]]. He won [[karate]] championships before turning to action [[film]]s.

== Career ==
He fought [[Bruce Lee]] on screen in ''The Way of the Dragon'', and later starred in the [[TV]] series ''Walker, Texas Ranger''. Jokes about his toughness became popular on the [[Internet]].

[[Category:Actors]]</text>
    </revision></page>
  <page><title>Bruce Lee</title><ns>0</ns><id>75</id>
    <revision><id>1075</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Bruce Lee''' (born [[1940]]) was a [[martial arts|martial artist]] and [[actor]] who grew up in Hong Kong. He directed ''The Way of the Dragon'', in which he fights [[Chuck Norris]] in the Colosseum in [[Rome]].

== Ideas ==
He read widely in [[philosophy]] and called his own approach to fighting Jeet Kune Do.

[[Category:Actors]]</text>
    </revision></page>
  <page><title>Idris Elba</title><ns>0</ns><id>76</id>
    <revision><id>1076</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Short description|English actor}}
'''Idris Elba''' (born [[1972]]) is an [[actor]] from [[London]]. He played Stringer Bell in ''[[The Wire]]'' and the title role in the [[television]] series ''Luther''.

== Films ==
He portrayed [[Nelson Mandela]] in 2013. He played Heimdall in several Marvel films, including ''[[Avengers: Infinity War]]''.

[[Category:Actors]]</text>
    </revision></page>
  <page><title>Robert Downey Jr.</title><ns>0</ns><id>77</id>
    <revision><id>1077</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Short description|American actor}}
'''Robert Downey Jr.''' (born [[1965]]) is an [[actor]] from [[New York City]]. He played Tony Stark in ''Iron Man'' and in later [[film]]s such as ''[[Avengers: Infinity War]]''.

== Other roles ==
He portrayed [[Charlie Chaplin]] in 1992 and [[Sherlock Holmes]] in 2009.

[[Category:Actors]]</text>
    </revision></page>
  <page><title>Kevin Bacon</title><ns>0</ns><id>78</id>
    <revision><id>1078</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Short description|American actor}}
'''Kevin Bacon''' (born [[1958]]) is an [[actor]] from the [[United States]] whose films include ''Footloose'' and ''[[Apollo 13 (film)|Apollo 13]]''. His many co-stars inspired a game based on [[six degrees of separation]].&lt;ref&gt;An actor who has shared a film with him, as [[Tom Hanks]] has, has a Bacon number of one.&lt;/ref&gt;

== Music ==
He formed a [[rock music|rock]] band with his brother Michael.

&lt;references/&gt;

[[Category:Actors]]</text>
    </revision></page>
  <page><title>Tom Hanks</title><ns>0</ns><id>79</id>
    <revision><id>1079</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Tom Hanks''' is an American [[actor]] known for [[Hollywood]] films such as ''Forrest Gump''. He starred in ''[[Apollo 13 (film)|Apollo 13]]'' and in ''Saving Private Ryan'', which is set in [[World War II]].

== Voice work ==
He voiced the cowboy Woody in the [[computer]]-animated film ''Toy Story''.

[[Category:Actors]]</text>
    </revision></page>
  <page><title>Apollo 13 (film)</title><ns>0</ns><id>80</id>
    <revision><id>1080</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Short description|1995 film about a space flight}}
'''''Apollo 13''''' is a 1995 [[film]] about a flight to the [[Moon]] that was crippled when an [[oxygen]] tank exploded. [[Tom Hanks]], [[Kevin Bacon]] and Bill Paxton play the crew.

== Background ==
The real flight took place in 1970, the year after [[Apollo 11]].

[[Category:Films]]</text>
    </revision></page>
  <page><title>Charlie Chaplin</title><ns>0</ns><id>81</id>
    <revision><id>1081</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Charlie Chaplin''' was an English comic [[actor]] and director, famous for silent [[film]]s about the Tramp. He grew up in [[London]] and made his fortune in [[Hollywood]]. His satire ''The Great Dictator'' came out in [[1940]].

[[Category:Actors]]</text>
    </revision></page>
  <page><title>Avengers: Infinity War</title><ns>0</ns><id>82</id>
    <revision><id>1082</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''''Avengers: Infinity War''''' is a 2018 superhero [[film]] based on Marvel comics. Its large cast includes [[Robert Downey Jr.]] and [[Idris Elba]]. Its action ranges from [[NYC|New York]] to distant [[planet]]s.

[[Category:Films]]</text>
    </revision></page>
  <page><title>Star Trek: The Next Generation</title><ns>0</ns><id>83</id>
    <revision><id>1083</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''''Star Trek: The Next Generation''''' is a [[science fiction]] series that ran on [[television]] from 1987 to 1994. [[Patrick Stewart]] plays Jean-Luc Picard, captain of the starship ''Enterprise''. Its android, Data, keeps a [[cat]] and enjoys playing [[Sherlock Holmes]].

== Setting ==
The series takes place in the 24th century, about a hundred years after the original.

[[Category:Arts]]</text>
    </revision></page>
  <page><title>Patrick Stewart</title><ns>0</ns><id>84</id>
    <revision><id>1084</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Patrick Stewart''' (born [[1940]]) is known as an English [[actor]] of stage and screen. He performed [[Shakespeare]] in the [[theatre]] for many years before leading the cast of ''[[Star Trek: The Next Generation]]''.

[[Category:Actors]]</text>
    </revision></page>
  <page><title>Science fiction</title><ns>0</ns><id>85</id>
    <revision><id>1085</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Science fiction''' is a genre of [[art|creative work]] that imagines the effects of [[science]] and technology. H. G. Wells wrote of invaders from [[Mars]], and ''[[Star Trek: The Next Generation]]'' follows explorers among the stars.

[[Category:Arts]]</text>
    </revision></page>
  <page><title>The Wire</title><ns>0</ns><id>86</id>
    <revision><id>1086</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''''The Wire''''' is an American [[television]] drama about [[crime]] and public institutions in Baltimore. It ran from 2002 to 2008. [[Idris Elba]] plays a drug dealer, and several of its detectives investigate [[murder]]s.

[[Category:Arts]]</text>
    </revision></page>
  <page><title>Monty Python</title><ns>0</ns><id>87</id>
    <revision><id>1087</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Short description|British comedy group}}
'''Monty Python''' was a comedy group whose sketch show first appeared on [[television]] in the [[United Kingdom]] in 1969. One of their sketches stages a [[football]] match between [[philosopher]]s. The language [[Python (programming language)|Python]] is named after them.

[[Category:Arts]]</text>
    </revision></page>
  <page><title>William Shakespeare</title><ns>0</ns><id>88</id>
    <revision><id>1088</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''William Shakespeare''' was an English poet and writer for the [[theatre]] who worked in [[London]]. His plays include ''Hamlet'', which turns on a [[murder]], and a tragedy about [[Julius Caesar]]. Many of his phrases have passed into everyday [[English language|English]].

[[Category:People]]</text>
    </revision></page>
  <page><title>Sherlock Holmes</title><ns>0</ns><id>89</id>
    <revision><id>1089</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Sherlock Holmes''' is a detective in [[literature]], created by Arthur Conan Doyle. From rooms in Baker Street, [[London]], he solves [[crime]]s by observation and [[logic]]. Actors who have played him include [[RDJ|Robert Downey Jr.]]

[[Category:Arts]]</text>
    </revision></page>
  <page><title>Music</title><ns>0</ns><id>90</id>
    <revision><id>1090</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Music''' is the [[art]] of arranging sound in time. It is sung, or played on instruments such as the piano and the [[guitar]]. Its styles include [[jazz]], [[rock music|rock]], [[pop music|pop]] and the classical tradition of [[Beethoven]].

[[Category:Music]]</text>
    </revision></page>
  <page><title>Rock music</title><ns>0</ns><id>91</id>
    <revision><id>1091</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Rock music''' is a style of [[music]] built around the electric [[guitar]], bass and drums. It grew from the rock and roll of the 1950s in the [[US]]. [[The Beatles]] and [[AC/DC]] are among its best-known bands.

[[Category:Music]]</text>
    </revision></page>
  <page><title>Pop music</title><ns>0</ns><id>92</id>
    <revision><id>1092</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Pop music''' is [[music]] made for a wide audience, usually as short, catchy songs. It overlaps with [[rock music]]. Its stars have included [[the Beatles]] and [[Michael Jackson]].

[[Category:Music]]</text>
    </revision></page>
  <page><title>Jazz</title><ns>0</ns><id>93</id>
    <revision><id>1093</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Jazz''' is a style of [[music]] marked by swing and improvisation. African American musicians created it in the [[United States]] around the start of the [[20th century]]. The trumpeter [[Louis Armstrong]] was one of its first great soloists.

== Styles ==
Big bands dominated the 1930s. Bebop took shape in the clubs of [[New York City]] in the following decade.

[[Category:Music]]</text>
    </revision></page>
  <page><title>Michael Jackson</title><ns>0</ns><id>94</id>
    <revision><id>1094</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Short description|American singer}}
'''Michael Jackson''' (born [[1958]]) was a singer and dancer known as the King of [[pop music|Pop]]. He began as a child in the Jackson 5, a family group from Indiana in the [[United States]]. His albums include ''Off the Wall'', ''[[Thriller (album)|Thriller]]'' and ''Bad''.

== Moonwalk ==
The moonwalk is a step in which a dancer glides backwards while seeming to walk forwards. Jackson made it famous on [[television]] in 1983.

[[Category:Musicians]]</text>
    </revision></page>
  <page><title>Thriller (album)</title><ns>0</ns><id>95</id>
    <revision><id>1095</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''''Thriller''''' is a 1982 [[pop music|pop]] album by [[Michael Jackson]]. It includes a duet with Paul McCartney of [[the Beatles]] and a [[guitar]] solo by Eddie Van Halen.

== Videos ==
The video for the title song is a short horror [[film]]. Jackson introduced his [[moonwalk]] while performing another of its songs, "Billie Jean".

[[Category:Music]]</text>
    </revision></page>
  <page><title>AC/DC</title><ns>0</ns><id>96</id>
    <revision><id>1096</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''AC/DC''' is a [[rock music|rock]] band formed in [[Australia]] in 1973 by the brothers Malcolm and Angus Young.&lt;ref&gt;The name abbreviates "alternating current/direct current".&lt;/ref&gt; Its sound rests on heavy [[guitar]] riffs. Its songs fill the soundtrack album of ''Iron Man 2'', which stars [[Robert Downey Jr.]]

== Albums ==
Bon Scott sang on ''Highway to Hell''. Brian Johnson took over for ''Back in Black'' in 1980.

&lt;references/&gt;

[[Category:Music]]</text>
    </revision></page>
  <page><title>The Beatles</title><ns>0</ns><id>97</id>
    <revision><id>1097</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''The Beatles''' were a [[rock music|rock]] band from Liverpool in the [[UK]]. They recorded mostly in [[London]] and transformed [[pop music]] in the 1960s.

== Travels ==
They played Shea Stadium in [[New York City]] in [[1965]]. Three years later they went to [[India]] to study meditation.

[[Category:Music]]</text>
    </revision></page>
  <page><title>Freddie Mercury</title><ns>0</ns><id>98</id>
    <revision><id>1098</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Short description|British rock singer}}
'''Freddie Mercury''' was the singer of the [[rock music|rock]] band Queen and the writer of "Bohemian Rhapsody". He was born in Zanzibar, off the coast of [[Africa]], and went to school in [[India]]. Queen was formed in [[London]] in 1970.

[[Category:Musicians]]</text>
    </revision></page>
  <page><title>Guitar</title><ns>0</ns><id>99</id>
    <revision><id>1099</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Guitar''' is the name of a [[music]]al instrument that usually has six strings. Its electric form is heard in [[jazz]] and is central to [[rock music]]. Famous players include Jimi Hendrix and Brian May, a bandmate of [[Freddie Mercury]].

[[Category:Music]]</text>
    </revision></page>
  <page><title>Ludwig van Beethoven</title><ns>0</ns><id>100</id>
    <revision><id>1100</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Ludwig van Beethoven''' was a composer of classical [[music]], born in Bonn in what is now [[Germany]]. He kept composing as he went deaf. He first meant his third symphony to honour [[Napoleon]], and a theme from his ninth became the anthem of [[Europe]].

[[Category:Musicians]]</text>
    </revision></page>
  <page><title>Louis Armstrong</title><ns>0</ns><id>101</id>
    <revision><id>1101</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Louis Armstrong''' was a [[jazz]] trumpeter and singer from New Orleans. He appeared in many [[Hollywood]] films and had [[pop music|pop]] hits such as "What a Wonderful World". He made his home in [[New York City]].

[[Category:Musicians]]</text>
    </revision></page>
  <page><title>Country</title><ns>0</ns><id>102</id>
    <revision><id>1102</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Country''' is the term in [[geography]] for a territory with its own government and [[law]]s. Most countries have a capital [[city]]. They range in size from Vatican City to giants such as [[China]] and [[Brazil]].

[[Category:Places]]</text>
    </revision></page>
  <page><title>City</title><ns>0</ns><id>103</id>
    <revision><id>1103</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''City''' is the name for a large, densely built [[human]] settlement, such as [[London]], [[Paris]] or [[Rome]]. Its streets range from broad avenues to the quiet [[cul-de-sac]].

[[Category:Places]]</text>
    </revision></page>
  <page><title>Cul-de-sac</title><ns>0</ns><id>104</id>
    <revision><id>1104</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Cul-de-sac''' is a name for a street that is closed at one end. It is also called a dead end. The only way to drive out is the way one came in.

[[Category:Articles to be expanded]]</text>
    </revision></page>
  <page><title>Continent</title><ns>0</ns><id>105</id>
    <revision><id>1105</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Continent''' is the term in [[geography]] for one of the main land masses of the [[Earth]]. Seven are commonly counted: [[Africa]], Antarctica, [[Asia]], [[Australia]], [[Europe]], North America and South America.

[[Category:Places]]</text>
    </revision></page>
  <page><title>Africa</title><ns>0</ns><id>106</id>
    <revision><id>1106</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Africa''' is the second largest [[continent]], reaching from [[Egypt]] in the north-east to [[South Africa]] in the south. Its grasslands are home to [[lion]]s and [[zebra]]s. The first [[human]]s lived there.

[[Category:Continents]]</text>
    </revision></page>
  <page><title>Asia</title><ns>0</ns><id>107</id>
    <revision><id>1107</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Asia''' is the largest [[continent]]. It includes [[China]], [[India]] and [[Japan]], as well as the [[Himalayas]]. It shares its land mass with [[Europe]].

[[Category:Continents]]</text>
    </revision></page>
  <page><title>Europe</title><ns>0</ns><id>108</id>
    <revision><id>1108</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Europe''' is a [[continent]] lying west of [[Asia]] and north of [[Africa]]. Its countries include [[France]], [[Germany]], [[Italy]], [[Greece]] and the [[United Kingdom]].

[[Category:Continents]]</text>
    </revision></page>
  <page><title>United States</title><ns>0</ns><id>109</id>
    <revision><id>1109</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Short description|Country in North America}}
'''The United States''' is a [[country]] of fifty states, mostly in North America. Its capital is Washington, D.C., its largest [[city]] is [[New York City]] and its main language is [[English language|English]].

== History ==
It declared independence from [[United Kingdom|Britain]] in 1776. It entered [[World War II]] in 1941 and launched [[Apollo 11]] in 1969.

== Culture ==
It is the home of [[Hollywood]] and the birthplace of [[jazz]].

[[Category:Countries]]</text>
    </revision></page>
  <page><title>United Kingdom</title><ns>0</ns><id>110</id>
    <revision><id>1110</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''The United Kingdom''' is a [[country]] in [[Europe]] made up of England, Scotland, Wales and Northern Ireland. Its capital is [[London]] and its main language is [[English language|English]].

== People ==
[[Isaac Newton]], [[Charles Darwin]] and [[the Beatles]] all came from England, as did most of [[Monty Python]].

[[Category:Countries]]</text>
    </revision></page>
  <page><title>France</title><ns>0</ns><id>111</id>
    <revision><id>1111</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Short description|Country in Western Europe}}
'''France''' is a [[country]] in western [[Europe]] whose capital is [[Paris]]. Its neighbours include [[Germany]] and [[Italy]].

== History ==
[[Julius Caesar]] conquered the region when it was known as Gaul. The revolution of 1789 was followed by the rise of [[Napoleon]].

[[Category:Countries]]</text>
    </revision></page>
  <page><title>Italy</title><ns>0</ns><id>112</id>
    <revision><id>1112</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Italy''' is a [[country]] in southern [[Europe]] whose capital is [[Rome]]. It was the heart of the [[Roman Empire]] and the birthplace of the Renaissance in [[art]]. [[Galileo]] was born there, in Pisa.

[[Category:Countries]]</text>
    </revision></page>
  <page><title>Germany</title><ns>0</ns><id>113</id>
    <revision><id>1113</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Germany''' is a [[country]] in central [[Europe]] whose capital is Berlin. It was divided after [[World War II]] and reunited in 1990. [[Beethoven]] and [[Albert Einstein]] were born there.

[[Category:Countries]]</text>
    </revision></page>
  <page><title>Greece</title><ns>0</ns><id>114</id>
    <revision><id>1114</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Greece''' is a [[country]] in south-eastern [[Europe]] whose capital is Athens. In ancient times it gave rise to the [[Olympic Games]] and to lasting traditions of [[theatre]] and [[philosophy]].

[[Category:Countries]]</text>
    </revision></page>
  <page><title>Brazil</title><ns>0</ns><id>115</id>
    <revision><id>1115</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Brazil''' is the largest [[country]] in South America and holds most of the Amazon rainforest. It is famous for samba [[music]] and for [[football]]. [[Pelé]] helped it to its first [[World Cup]] title.

[[Category:Countries]]</text>
    </revision></page>
  <page><title>India</title><ns>0</ns><id>116</id>
    <revision><id>1116</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''India''' is a [[country]] in southern [[Asia]], bounded to the north by the [[Himalayas]]. [[Buddhism]] and [[chess]] both have their origins there.

== Independence ==
It became independent of the [[United Kingdom]] in 1947, after a long campaign in which [[Gandhi]] was a leader.

[[Category:Countries]]</text>
    </revision></page>
  <page><title>China</title><ns>0</ns><id>117</id>
    <revision><id>1117</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''China''' is a [[country]] in eastern [[Asia]] whose capital is Beijing. Its written [[history]] goes back more than three thousand years. It is the source of paper and of many [[martial arts]], and it governs [[Tibet]].

[[Category:Countries]]</text>
    </revision></page>
  <page><title>Japan</title><ns>0</ns><id>118</id>
    <revision><id>1118</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Japan''' is an island [[country]] in eastern [[Asia]] whose capital is Tokyo. Its main religions are Shinto and [[Buddhism]]. Judo and [[karate]] spread from there around the world.

== Landscape ==
Its highest mountain is the volcano Fuji, on the island of Honshu.

[[Category:Countries]]</text>
    </revision></page>
  <page><title>Australia</title><ns>0</ns><id>119</id>
    <revision><id>1119</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Australia''' is a [[country]] that occupies the smallest [[continent]]. Its native [[mammal]]s include kangaroos and koalas. Its capital is Canberra, and the band [[AC/DC]] was formed in Sydney.

[[Category:Countries]]</text>
    </revision></page>
  <page><title>Egypt</title><ns>0</ns><id>120</id>
    <revision><id>1120</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Egypt''' is a [[country]] on the Nile in north-eastern [[Africa]]. Its ancient people built pyramids and revered [[cat]]s. It later belonged to the [[Roman Empire]], and [[Islam]] became its main religion in the Middle Ages.

== Writing ==
The Rosetta Stone, found during the expedition of [[Napoleon]], was the key to reading hieroglyphs.

[[Category:Countries]]</text>
    </revision></page>
  <page><title>South Africa</title><ns>0</ns><id>121</id>
    <revision><id>1121</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''South Africa''' is a [[country]] at the southern tip of [[Africa]]. [[Nelson Mandela]] became its president in 1994, after the end of apartheid. It hosted the 2010 [[FIFA World Cup]], and [[penguin]]s nest on its coast.

[[Category:Countries]]</text>
    </revision></page>
  <page><title>Tibet</title><ns>0</ns><id>122</id>
    <revision><id>1122</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Tibet''' is a high region of [[Asia]], north of the [[Himalayas]], that is governed by [[China]]. It has its own tradition of [[Buddhism]]. Its chief city, Lhasa, was long the seat of the [[Dalai Lama]].

[[Category:Places]]</text>
    </revision></page>
  <page><title>Himalayas</title><ns>0</ns><id>123</id>
    <revision><id>1123</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''The Himalayas''' are a mountain range in [[Asia]] between the plains of [[India]] and the plateau of [[Tibet]]. They include Mount Everest, the highest peak on [[Earth]].&lt;ref&gt;Highest, that is, when measured from sea level.&lt;/ref&gt;

&lt;references/&gt;

[[Category:Places]]</text>
    </revision></page>
  <page><title>Paris</title><ns>0</ns><id>124</id>
    <revision><id>1124</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Short description|Capital of France}}
'''Paris''' is the capital [[city]] of [[France]] and stands on the Seine. It is known for the [[Eiffel Tower]] and for the [[art]] in the Louvre.

== Events ==
[[Napoleon]] was crowned there in 1804. The city hosted the [[Olympic Games]] in 1900, 1924 and 2024.

[[Category:Cities]]</text>
    </revision></page>
  <page><title>Rome</title><ns>0</ns><id>125</id>
    <revision><id>1125</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Short description|Capital of Italy}}
'''Rome''' (in [[Latin]], ''Roma'') is the capital [[city]] of [[Italy]] and stands on the Tiber. It was the centre of the [[Roman Empire]]. It surrounds Vatican City, the seat of the [[pope]].

== History ==
In [[Roman mythology]] the city was founded by Romulus. [[Julius Caesar]] was killed there in 44 BC.

[[Category:Cities]]</text>
    </revision></page>
  <page><title>London</title><ns>0</ns><id>126</id>
    <revision><id>1126</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''London''' is the capital [[city]] of the [[United Kingdom]] and stands on the Thames. It began as a town of the [[Roman Empire]]. It is known for its [[theatre]]s and as the fictional home of [[Sherlock Holmes]].

== Transport ==
Its underground railway, the first in the world, opened in 1863.

[[Category:Cities]]</text>
    </revision></page>
  <page><title>New York City</title><ns>0</ns><id>127</id>
    <revision><id>1127</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''New York City''' is the largest [[city]] in the [[United States]]. It is a centre of finance, [[theatre]] and [[jazz]]. The Statue of Liberty in its harbour was a gift from [[France]].

[[Category:Cities]]</text>
    </revision></page>
  <page><title>Eiffel Tower</title><ns>0</ns><id>128</id>
    <revision><id>1128</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''The Eiffel Tower''' is an iron tower in [[Paris]], [[France]], finished in 1889. It was the tallest structure in the world until the Chrysler Building rose in [[New York City]]. It carries radio and [[television]] antennas.

[[Category:Places]]</text>
    </revision></page>
  <page><title>Roman Empire</title><ns>0</ns><id>129</id>
    <revision><id>1129</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''The Roman Empire''' was one of the largest states in ancient [[history]], ruled at first from [[Rome]]. Its first emperor was Augustus, the heir of [[Julius Caesar]]. At its height it stretched from Britain to [[Egypt]].

== Legacy ==
It spread [[Latin]], Roman [[law]] and, later, [[Christianity]] across much of [[Europe]].

[[Category:History]]</text>
    </revision></page>
  <page><title>Julius Caesar</title><ns>0</ns><id>130</id>
    <revision><id>1130</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Julius Caesar''' was a general and dictator of ancient [[Rome]]. He conquered Gaul, backed Cleopatra in [[Egypt]] and reformed the [[calendar]]. His [[murder]] by senators is the subject of a play by [[William Shakespeare]].

[[Category:People]] [[Category:History]]</text>
    </revision></page>
  <page><title>World War II</title><ns>0</ns><id>131</id>
    <revision><id>1131</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''World War II''' was the deadliest war in [[history]], fought from 1939 to 1945. The Allies, including the [[United Kingdom]], the Soviet Union, the [[United States]] and [[China]], defeated [[Germany]], [[Italy]] and [[Japan]].

== Codebreaking ==
[[Alan Turing]] and his colleagues at Bletchley Park read many enciphered German messages.

[[Category:History]]</text>
    </revision></page>
  <page><title>Napoleon</title><ns>0</ns><id>132</id>
    <revision><id>1132</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Napoleon''' was a general who became emperor of [[France]] in 1804. He invaded [[Egypt]], conquered much of [[Europe]] and issued an influential code of [[law]]. He was finally defeated at Waterloo in 1815.

[[Category:People]] [[Category:History]]</text>
    </revision></page>
  <page><title>Nelson Mandela</title><ns>0</ns><id>133</id>
    <revision><id>1133</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Nelson Mandela''' was president of [[South Africa]] from 1994 to 1999. Trained in [[law]], he spent 27 years in prison for his fight against apartheid. He shared the [[Nobel Prize|Nobel Peace Prize]] in 1993, and [[Idris Elba]] later played him on screen.

== Sport ==
He used [[sport]] to encourage reconciliation, notably at the 1995 Rugby World Cup.

[[Category:People]]</text>
    </revision></page>
  <page><title>Mahatma Gandhi</title><ns>0</ns><id>134</id>
    <revision><id>1134</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Mahatma Gandhi''' was a leader of the independence movement in [[India]] who made nonviolence the centre of his [[ethics]]. He studied [[law]] in [[London]] and first campaigned in [[South Africa]].

[[Category:People]]</text>
    </revision></page>
  <page><title>Religion</title><ns>0</ns><id>135</id>
    <revision><id>1135</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Religion''' is the part of a [[society]]'s life that concerns the sacred. [[Christianity]], [[Islam]], Hinduism and [[Buddhism]] are among the largest religions. Most teach a code of [[ethics]].

[[Category:Religion]]</text>
    </revision></page>
  <page><title>Buddhism</title><ns>0</ns><id>136</id>
    <revision><id>1136</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Buddhism''' is a [[religion]] that began in ancient [[India]] with the teachings of the Buddha and is widespread in [[Asia]]. It seeks an end to suffering through [[ethics|good conduct]], meditation and wisdom.

== Spread ==
It spread to [[China]], [[Japan]] and [[Tibet]]. The [[Dalai Lama]] is one of its best-known teachers.

[[Category:Religion]]</text>
    </revision></page>
  <page><title>Christianity</title><ns>0</ns><id>137</id>
    <revision><id>1137</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Christianity''' is a [[religion]] based on the life and teaching of Jesus. It arose in the [[Roman Empire]] and became the main faith of [[Europe]]. Its largest church is led by the [[pope]].

[[Category:Religion]]</text>
    </revision></page>
  <page><title>Islam</title><ns>0</ns><id>138</id>
    <revision><id>1138</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Islam''' is a [[religion]] that arose in Arabia in the seventh century with the preaching of Muhammad. Like [[Christianity]], it teaches belief in one God. It is widespread in [[Asia]] and [[Africa]], and its [[calendar]] follows the [[Moon]].

[[Category:Religion]]</text>
    </revision></page>
  <page><title>Dalai Lama</title><ns>0</ns><id>139</id>
    <revision><id>1139</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Short description|Spiritual leader in Tibetan Buddhism}}
'''Dalai Lama''' is the title of a line of spiritual leaders in the [[Buddhism]] of [[Tibet]]. The fourteenth, Tenzin Gyatso, was enthroned in [[1940]] and went into exile in [[India]] in 1959.

== Recognition ==
He received the [[Nobel Prize|Nobel Peace Prize]] in 1989, and in accepting it paid tribute to [[Mahatma Gandhi]].

[[Category:People]] [[Category:Religion]]</text>
    </revision></page>
  <page><title>Pope</title><ns>0</ns><id>140</id>
    <revision><id>1140</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Pope''' is the title of the head of the Catholic Church, the largest body in [[Christianity]]. The pope is bishop of [[Rome]] and uses [[Latin]] in many formal documents. Pope Gregory XIII reformed the [[calendar]] in 1582.

[[Category:Religion]]</text>
    </revision></page>
  <page><title>Roman mythology</title><ns>0</ns><id>141</id>
    <revision><id>1141</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Roman mythology''' is the body of stories tied to the [[religion]] of ancient [[Rome]]. It borrowed much from [[Greece]]. Its gods gave their names to planets such as [[Mercury (planet)|Mercury]], [[Venus]], [[Mars]] and [[Saturn]].

== Messenger of the gods ==
The god of trade and messages is the source of most uses of the name [[Mercury]].

[[Category:Religion]]</text>
    </revision></page>
  <page><title>Law</title><ns>0</ns><id>142</id>
    <revision><id>1142</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Law''' is the body of rules that a [[society]] makes and enforces. It defines [[crime]]s, governs contracts and property, and is applied by [[court]]s. It differs from one [[country]] to another.

== Traditions ==
Civil law descends from the law of the [[Roman Empire]]. Common law grew from the decisions of judges in England.

[[Category:Society]]</text>
    </revision></page>
  <page><title>Crime</title><ns>0</ns><id>143</id>
    <revision><id>1143</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Crime''' is conduct that the [[law]] forbids and punishes, such as theft or [[murder]]. People accused of it are tried in [[court]]. It is a popular subject of [[literature]] and of dramas like ''[[The Wire]]''.

[[Category:Society]]</text>
    </revision></page>
  <page><title>Murder</title><ns>0</ns><id>144</id>
    <revision><id>1144</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Murder''' is the [[crime]] of killing another [[human]] unlawfully and, as a rule, on purpose.&lt;ref&gt;The exact definition differs from one [[country]] to another.&lt;/ref&gt; The [[law]] usually separates it from manslaughter, and [[court]]s punish it severely.

== In fiction ==
Murders drive the plots of several tragedies by [[Shakespeare]] and many cases of [[Sherlock Holmes]].

&lt;references/&gt;

[[Category:Society]]</text>
    </revision></page>
  <page><title>Court</title><ns>0</ns><id>145</id>
    <revision><id>1145</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Court''' is the name for a body that settles disputes under the [[law]] and tries people accused of [[crime]]. In the [[United States]], serious charges such as [[murder]] can be put before a jury.

== Appeals ==
A party that loses can often ask a higher court to review the decision.

[[Category:Society]]</text>
    </revision></page>
  <page><title>Animal</title><ns>0</ns><id>146</id>
    <revision><id>1146</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Animal''' is the term in [[biology]] for a many-celled living thing that feeds on others and can usually move. Nearly all animals need [[oxygen]]. They include insects, fish, [[bird]]s and [[mammal]]s.

[[Category:Animals]]</text>
    </revision></page>
  <page><title>Mammal</title><ns>0</ns><id>147</id>
    <revision><id>1147</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Mammals''' are [[animal]]s that have hair and feed their young on milk. They include [[cat]]s, [[dog]]s, [[horse]]s, whales and [[human]]s.

[[Category:Mammals]]</text>
    </revision></page>
  <page><title>Cat</title><ns>0</ns><id>148</id>
    <revision><id>1148</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''The cat''' (in [[Latin]], ''felis'') is a small meat-eating [[mammal]] kept as a pet and a hunter of mice. It belongs to the same family as the [[lion]]. It also hunts [[bird]]s.

== Cats and people ==
Cats were revered in ancient [[Egypt]]. Pictures of them are a staple of the [[Internet]].

[[Category:Mammals]]</text>
    </revision></page>
  <page><title>Dog</title><ns>0</ns><id>149</id>
    <revision><id>1149</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''The dog''' is a domestic [[mammal]] descended from wolves. It was living with [[human]]s long before the [[cat]] or the [[horse]]. Dogs herd sheep, guide blind people and help to investigate [[crime]].

== In space ==
A dog named Laika was sent into orbit around the [[Earth]] in 1957.

[[Category:Mammals]]</text>
    </revision></page>
  <page><title>Zebra</title><ns>0</ns><id>150</id>
    <revision><id>1150</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Short description|Striped African mammal}}
'''The zebra''' is, like the rest of the genus ''[[Horse|Equus]]'', a hoofed [[mammal]]. It lives in [[Africa]] and has a black-and-white striped coat.&lt;ref&gt;No two zebras have quite the same pattern.&lt;/ref&gt; It grazes in herds and is hunted by [[lion]]s.

== Relatives ==
Its three living species are close relatives of the [[horse]] and the donkey.

&lt;references/&gt;

[[Category:Mammals]] [[Category:Articles to be expanded]]</text>
    </revision></page>
  <page><title>Horse</title><ns>0</ns><id>151</id>
    <revision><id>1151</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''The horse''' is a hoofed [[mammal]] that [[human]]s domesticated thousands of years ago. It has been used for transport, farming and [[sport]]. It shares the genus ''Equus'' with the donkey and the [[zebra]].

[[Category:Mammals]]</text>
    </revision></page>
  <page><title>Lion</title><ns>0</ns><id>152</id>
    <revision><id>1152</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''The lion''' is a large [[mammal]] of the [[cat]] family that lives in groups called prides. It is found in [[Africa]], where it hunts antelope and [[zebra]]s, and in one small part of [[India]].

[[Category:Mammals]]</text>
    </revision></page>
  <page><title>Bird</title><ns>0</ns><id>153</id>
    <revision><id>1153</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Birds''' are [[animal]]s that have feathers and lay eggs. They [[evolution|evolved]] from dinosaurs. Most can fly, though [[penguin]]s cannot, and [[Charles Darwin]] bred pigeons to study how they vary.

[[Category:Animals]]</text>
    </revision></page>
  <page><title>Penguin</title><ns>0</ns><id>154</id>
    <revision><id>1154</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Penguins''' are flightless [[bird]]s that hunt in the [[water]]. They live in Antarctica and on southern coasts, including those of [[South Africa]] and [[Australia]].

[[Category:Animals]]</text>
    </revision></page>
  <page><title>Okapi</title><ns>0</ns><id>155</id>
    <revision><id>1155</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''The okapi''' is a [[mammal]] of the rainforests of central [[Africa]]. It has the build of a [[horse]] and legs striped like those of a [[zebra]], but its closest living relative is the giraffe.

[[Category:Mammals]] [[Category:Articles to be expanded]]</text>
    </revision></page>
  <page><title>Sport</title><ns>0</ns><id>156</id>
    <revision><id>1156</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Sport''' is [[human]] activity in which people compete in physical skill under agreed rules. It ranges from team games like [[soccer]] to the [[martial arts]]. Many sports come together at the [[Olympic Games]].

[[Category:Sports]]</text>
    </revision></page>
  <page><title>Association football</title><ns>0</ns><id>157</id>
    <revision><id>1157</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Association football''' is a [[sport]] in which two teams of eleven try to put a ball into each other's goal. Its rules were written down in [[London]] in 1863. Its greatest tournament is the [[FIFA World Cup]], and [[Pelé]] was one of its greatest players.

[[Category:Sports]]</text>
    </revision></page>
  <page><title>Pelé</title><ns>0</ns><id>158</id>
    <revision><id>1158</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Pelé''' (born [[1940]]) was a [[association football|footballer]] from [[Brazil]].&lt;ref&gt;His full name was Edson Arantes do Nascimento.&lt;/ref&gt; He won the [[FIFA World Cup]] in [[1958]], 1962 and 1970.

== Clubs ==
He spent most of his career at Santos and ended it with the Cosmos of [[New York City]].

&lt;references/&gt;

[[Category:People]] [[Category:Sports]]</text>
    </revision></page>
  <page><title>FIFA World Cup</title><ns>0</ns><id>159</id>
    <revision><id>1159</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''The FIFA World Cup''' is a [[football]] tournament for men's national teams, first held in Uruguay in 1930. Its winners include [[Brazil]], [[Germany]], [[Italy]] and [[France]].

[[Category:Sports]]</text>
    </revision></page>
  <page><title>Olympic Games</title><ns>0</ns><id>160</id>
    <revision><id>1160</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''The Olympic Games''' are an international festival of [[sport]] modelled on the games of ancient [[Greece]]. They were revived in Athens in 1896. Later hosts have included [[Paris]], [[London]] and [[Rome]].

== Interruptions ==
The games planned for [[1940]] and 1944 were cancelled because of [[World War II]].

[[Category:Sports]]</text>
    </revision></page>
  <page><title>Martial arts</title><ns>0</ns><id>161</id>
    <revision><id>1161</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Martial arts''' are systems of fighting practised for [[sport]], fitness or self-defence. They include [[karate]] and the kung fu of [[China]]. The films of [[Bruce Lee]] and [[Chuck Norris]] brought them to a wide audience.

[[Category:Sports]]</text>
    </revision></page>
  <page><title>Karate</title><ns>0</ns><id>162</id>
    <revision><id>1162</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Karate''' is a [[martial art]] of punches, kicks and blocks that developed on Okinawa, now part of [[Japan]]. It made its debut at the [[Olympics]] in Tokyo in 2021. [[Chuck Norris]] was a champion in karate tournaments.

[[Category:Sports]]</text>
    </revision></page>
  <page><title>Chess</title><ns>0</ns><id>163</id>
    <revision><id>1163</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Chess''' is a board game for two players, often organised as a [[sport]]. It descends from a game played in [[India]] and took its modern form in [[Europe]]. A [[computer]] beat the world champion in a match in 1997.

== Pieces ==
Each side starts with sixteen pieces. The knight is usually shaped like the head of a [[horse]].

[[Category:Sports]]</text>
    </revision></page>
  <page><title>Calendar</title><ns>0</ns><id>164</id>
    <revision><id>1164</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Calendar''' is the name for a system of counting days, usually based on [[astronomy]]. Its years follow the [[Sun]] and its months derive from the [[Moon]]. The Gregorian calendar is a revision of the one introduced by [[Julius Caesar]].</text>
    </revision></page>
  <page><title>20th century</title><ns>0</ns><id>165</id>
    <revision><id>1165</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''The 20th century''' was the period of [[history]] from 1901 to 2000. It saw [[World War II]], the spread of [[television]] and the [[computer]], and the landing of [[Apollo 11]].

== Years ==
Its years include [[1940]], [[1958]], [[1965]] and [[1972]].

[[Category:History]]</text>
    </revision></page>
  <page><title>1879</title><ns>0</ns><id>166</id>
    <revision><id>1166</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''1879''' was a common year of the Gregorian [[calendar]]. [[Albert Einstein]] was born in [[Germany]] that March. In the [[United States]], Thomas Edison demonstrated his electric lamp.

[[Category:Years]]</text>
    </revision></page>
  <page><title>1940</title><ns>0</ns><id>167</id>
    <revision><id>1167</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''1940''' was a leap year of the [[20th century]]. [[World War II]] spread across western Europe, [[France]] fell and [[London]] was heavily bombed.

== Births ==
[[Chuck Norris]], [[Patrick Stewart]], [[Pelé]] and [[Bruce Lee]] were born in this year.

[[Category:Years]]</text>
    </revision></page>
  <page><title>1958</title><ns>0</ns><id>168</id>
    <revision><id>1168</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''1958''' was a year of the [[20th century]]. [[Brazil]] won its first [[World Cup]], and work began on the language [[Lisp]].

== Births ==
[[Kevin Bacon]] was born in July and [[Michael Jackson]] in August.

[[Category:Years]]</text>
    </revision></page>
  <page><title>1965</title><ns>0</ns><id>169</id>
    <revision><id>1169</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''1965''' was a year of the [[20th century]]. Mariner 4 sent back the first close pictures of [[Mars]], and [[the Beatles]] released ''Rubber Soul''. [[Robert Downey Jr.]] was born in April.

[[Category:Years]]</text>
    </revision></page>
  <page><title>1972</title><ns>0</ns><id>170</id>
    <revision><id>1170</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''1972''' was a leap year of the [[20th century]]. Apollo 17 landed on the [[Moon]], and Bobby Fischer won the world [[chess]] championship. [[Idris Elba]] was born in September.

[[Category:Years]]</text>
    </revision></page>
  <page><title>List of programming languages</title><ns>0</ns><id>171</id>
    <revision><id>1171</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''List of programming languages''' is a selection of well-known [[programming language]]s. They are given from oldest to newest.
* [[Fortran]]
* [[Lisp]]
* [[C (programming language)|C]]
* [[C++]]
* [[Python (programming language)|Python]]
* [[Java (programming language)|Java]]</text>
    </revision></page>
  <page><title>List of Nobel laureates</title><ns>0</ns><id>172</id>
    <revision><id>1172</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''List of Nobel laureates''' is a selection of winners of the [[Nobel Prize]]. They are given in the order of their first award.
* [[Marie Curie]]: physics, 1903, and chemistry, 1911
* [[Albert Einstein]]: physics, 1921
* The fourteenth [[Dalai Lama]]: peace, 1989
* [[Nelson Mandela]]: peace, 1993</text>
    </revision></page>
  <page><title>USA</title><ns>0</ns><id>173</id><redirect title="United States"/>
    <revision><id>1173</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[United States]]</text>
    </revision></page>
  <page><title>US</title><ns>0</ns><id>174</id><redirect title="United States"/>
    <revision><id>1174</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[United States]]</text>
    </revision></page>
  <page><title>UK</title><ns>0</ns><id>175</id><redirect title="United Kingdom"/>
    <revision><id>1175</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[United Kingdom]]</text>
    </revision></page>
  <page><title>NYC</title><ns>0</ns><id>176</id><redirect title="New York City"/>
    <revision><id>1176</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[New York City]]</text>
    </revision></page>
  <page><title>Programming</title><ns>0</ns><id>177</id><redirect title="Computer programming"/>
    <revision><id>1177</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Computer programming]]</text>
    </revision></page>
  <page><title>MJ</title><ns>0</ns><id>178</id><redirect title="Michael Jackson"/>
    <revision><id>1178</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Michael Jackson]]</text>
    </revision></page>
  <page><title>Einstein</title><ns>0</ns><id>179</id><redirect title="Albert Einstein"/>
    <revision><id>1179</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Albert Einstein]]</text>
    </revision></page>
  <page><title>RDJ</title><ns>0</ns><id>180</id><redirect title="Robert Downey Jr."/>
    <revision><id>1180</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Robert Downey Jr.]]</text>
    </revision></page>
  <page><title>Maths</title><ns>0</ns><id>181</id><redirect title="Mathematics"/>
    <revision><id>1181</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Mathematics]]</text>
    </revision></page>
  <page><title>Mathematician</title><ns>0</ns><id>182</id><redirect title="Mathematics"/>
    <revision><id>1182</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Mathematics]]</text>
    </revision></page>
  <page><title>Philosopher</title><ns>0</ns><id>183</id><redirect title="Philosophy"/>
    <revision><id>1183</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Philosophy]]</text>
    </revision></page>
  <page><title>Physicist</title><ns>0</ns><id>184</id><redirect title="Physics"/>
    <revision><id>1184</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Physics]]</text>
    </revision></page>
  <page><title>Galileo</title><ns>0</ns><id>185</id><redirect title="Galileo Galilei"/>
    <revision><id>1185</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Galileo Galilei]]</text>
    </revision></page>
  <page><title>Shakespeare</title><ns>0</ns><id>186</id><redirect title="William Shakespeare"/>
    <revision><id>1186</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[William Shakespeare]]</text>
    </revision></page>
  <page><title>Beethoven</title><ns>0</ns><id>187</id><redirect title="Ludwig van Beethoven"/>
    <revision><id>1187</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Ludwig van Beethoven]]</text>
    </revision></page>
  <page><title>Gandhi</title><ns>0</ns><id>188</id><redirect title="Mahatma Gandhi"/>
    <revision><id>1188</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Mahatma Gandhi]]</text>
    </revision></page>
  <page><title>Olympics</title><ns>0</ns><id>189</id><redirect title="Olympic Games"/>
    <revision><id>1189</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Olympic Games]]</text>
    </revision></page>
  <page><title>WWII</title><ns>0</ns><id>190</id><redirect title="World War II"/>
    <revision><id>1190</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[World War II]]</text>
    </revision></page>
  <page><title>TV</title><ns>0</ns><id>191</id><redirect title="Television"/>
    <revision><id>1191</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Television]]</text>
    </revision></page>
  <page><title>Football</title><ns>0</ns><id>192</id><redirect title="Association football"/>
    <revision><id>1192</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Association football]]</text>
    </revision></page>
  <page><title>Soccer</title><ns>0</ns><id>193</id><redirect title="Association football"/>
    <revision><id>1193</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Association football]]</text>
    </revision></page>
  <page><title>World Cup</title><ns>0</ns><id>194</id><redirect title="FIFA World Cup"/>
    <revision><id>1194</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[FIFA World Cup]]</text>
    </revision></page>
  <page><title>Martial art</title><ns>0</ns><id>195</id><redirect title="Martial arts"/>
    <revision><id>1195</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Martial arts]]</text>
    </revision></page>
  <page><title>Pele</title><ns>0</ns><id>196</id><redirect title="Pelé"/>
    <revision><id>1196</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Pelé]]</text>
    </revision></page>
  <page><title>TNG</title><ns>0</ns><id>197</id><redirect title="Star Trek: The Next Generation"/>
    <revision><id>1197</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Star Trek: The Next Generation]]</text>
    </revision></page>
  <page><title>Moonwalk</title><ns>0</ns><id>198</id><redirect title="Michael Jackson"/>
    <revision><id>1198</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Michael Jackson#Moonwalk]]</text>
    </revision></page>
  <page><title>Template:Planets</title><ns>10</ns><id>199</id>
    <revision><id>1199</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">&lt;div class="navbox" role="navigation"&gt;[[Mercury (planet)|Mercury]] · [[Venus]] · [[Earth]] · [[Mars]] · [[Jupiter]] · [[Saturn]] · [[Uranus]] · [[Neptune]]&lt;/div&gt;</text>
    </revision></page>
  <page><title>Template:Programming languages</title><ns>10</ns><id>200</id>
    <revision><id>1200</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">&lt;div class="navbox" role="navigation"&gt;[[C (programming language)|C]] · [[C++]] · [[Fortran]] · [[Java (programming language)|Java]] · [[Lisp]] · [[Python (programming language)|Python]]&lt;/div&gt;</text>
    </revision></page>
  <page><title>Category:Philosophy</title><ns>14</ns><id>201</id>
    <revision><id>1201</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">[[Category:Science]]</text>
    </revision></page>
  <page><title>Category:Philosophers</title><ns>14</ns><id>202</id>
    <revision><id>1202</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">[[Category:People]] [[Category:Philosophy]]</text>
    </revision></page>
  <page><title>Category:Science</title><ns>14</ns><id>203</id>
    <revision><id>1203</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">[[Category:Philosophy]]</text>
    </revision></page>
  <page><title>Category:Mathematics</title><ns>14</ns><id>204</id>
    <revision><id>1204</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">[[Category:Science]]</text>
    </revision></page>
  <page><title>Category:Scientists</title><ns>14</ns><id>205</id>
    <revision><id>1205</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">[[Category:People]]</text>
    </revision></page>
  <page><title>Category:Chemical elements</title><ns>14</ns><id>206</id>
    <revision><id>1206</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">[[Category:Science]]</text>
    </revision></page>
  <page><title>Category:Planets</title><ns>14</ns><id>207</id>
    <revision><id>1207</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">[[Category:Solar System]]</text>
    </revision></page>
  <page><title>Category:Solar System</title><ns>14</ns><id>208</id>
    <revision><id>1208</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">[[Category:Science]]</text>
    </revision></page>
  <page><title>Category:Computing</title><ns>14</ns><id>209</id>
    <revision><id>1209</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">Articles on computing.</text>
    </revision></page>
  <page><title>Category:Programming languages</title><ns>14</ns><id>210</id>
    <revision><id>1210</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">[[Category:Computing]]</text>
    </revision></page>
  <page><title>Category:Languages</title><ns>14</ns><id>211</id>
    <revision><id>1211</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">Articles on languages.</text>
    </revision></page>
  <page><title>Category:Arts</title><ns>14</ns><id>212</id>
    <revision><id>1212</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">Articles on arts.</text>
    </revision></page>
  <page><title>Category:Actors</title><ns>14</ns><id>213</id>
    <revision><id>1213</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">[[Category:People]]</text>
    </revision></page>
  <page><title>Category:Films</title><ns>14</ns><id>214</id>
    <revision><id>1214</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">[[Category:Arts]]</text>
    </revision></page>
  <page><title>Category:Music</title><ns>14</ns><id>215</id>
    <revision><id>1215</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">[[Category:Arts]]</text>
    </revision></page>
  <page><title>Category:Musicians</title><ns>14</ns><id>216</id>
    <revision><id>1216</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">[[Category:People]] [[Category:Music]]</text>
    </revision></page>
  <page><title>Category:People</title><ns>14</ns><id>217</id>
    <revision><id>1217</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">Articles on people.</text>
    </revision></page>
  <page><title>Category:Countries</title><ns>14</ns><id>218</id>
    <revision><id>1218</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">[[Category:Places]]</text>
    </revision></page>
  <page><title>Category:Continents</title><ns>14</ns><id>219</id>
    <revision><id>1219</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">[[Category:Places]]</text>
    </revision></page>
  <page><title>Category:Cities</title><ns>14</ns><id>220</id>
    <revision><id>1220</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">[[Category:Places]]</text>
    </revision></page>
  <page><title>Category:Places</title><ns>14</ns><id>221</id>
    <revision><id>1221</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">Articles on places.</text>
    </revision></page>
  <page><title>Category:History</title><ns>14</ns><id>222</id>
    <revision><id>1222</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">Articles on history.</text>
    </revision></page>
  <page><title>Category:Years</title><ns>14</ns><id>223</id>
    <revision><id>1223</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">[[Category:History]]</text>
    </revision></page>
  <page><title>Category:Religion</title><ns>14</ns><id>224</id>
    <revision><id>1224</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">[[Category:Society]]</text>
    </revision></page>
  <page><title>Category:Society</title><ns>14</ns><id>225</id>
    <revision><id>1225</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">Articles on society.</text>
    </revision></page>
  <page><title>Category:Animals</title><ns>14</ns><id>226</id>
    <revision><id>1226</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">Articles on animals.</text>
    </revision></page>
  <page><title>Category:Mammals</title><ns>14</ns><id>227</id>
    <revision><id>1227</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">[[Category:Animals]]</text>
    </revision></page>
  <page><title>Category:Sports</title><ns>14</ns><id>228</id>
    <revision><id>1228</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">Articles on sports.</text>
    </revision></page>
  <page><title>Category:Articles to be expanded</title><ns>14</ns><id>229</id>
    <revision><id>1229</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">__HIDDENCAT__</text>
    </revision></page>
  <page><title>Template:Short description</title><ns>10</ns><id>230</id>
    <revision><id>1230</id><timestamp>2027-01-03T00:00:00Z</timestamp><contributor><username>Sixhop sample</username></contributor><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">&lt;div class="shortdescription" style="display:none"&gt;{{{1}}}&lt;/div&gt;</text>
    </revision></page>
</mediawiki>
