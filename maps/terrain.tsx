<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="terrain" tilewidth="64" tileheight="64" tilecount="24" columns="8">
 <properties><property name="drawn" type="bool" value="false"/></properties>
 <image source="terrain.png" width="512" height="192"/>
 <tile id="0">
  <properties>
   <property name="look" value="scrub"/>
   <property name="terrain" value="rough"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="look" value="marsh"/>
   <property name="terrain" value="rough"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="look" value="scree"/>
   <property name="terrain" value="rough"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="look" value="ford"/>
   <property name="terrain" value="rough"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="look" value="drift"/>
   <property name="terrain" value="rough"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="look" value="crops"/>
   <property name="terrain" value="rough"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="look" value="benches"/>
   <property name="terrain" value="rough"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="look" value="rock"/>
   <property name="terrain" value="impassable"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="look" value="house"/>
   <property name="terrain" value="impassable"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="look" value="water"/>
   <property name="low" type="bool" value="true"/>
   <property name="terrain" value="impassable"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="look" value="ship"/>
   <property name="terrain" value="impassable"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="look" value="trees"/>
   <property name="terrain" value="impassable"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="look" value="wall"/>
   <property name="terrain" value="impassable"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="look" value="table"/>
   <property name="low" type="bool" value="true"/>
   <property name="terrain" value="impassable"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="look" value="hearth"/>
   <property name="low" type="bool" value="true"/>
   <property name="terrain" value="impassable"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="look" value="floor"/>
   <property name="terrain" value="indoors"/>
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="look" value="wood"/>
   <property name="terrain" value="rough"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="look" value="road"/>
   <property name="terrain" value="objective"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="look" value="hill"/>
   <property name="terrain" value="objective"/>
  </properties>
 </tile>
</tileset>
