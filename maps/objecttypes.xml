<?xml version="1.0" encoding="UTF-8"?>
<objecttypes>
 <objecttype name="rough" color="#7a9a2e">
  <property name="look" type="string" propertytype="rough look" default="scrub"/>
 </objecttype>
 <objecttype name="impassable" color="#55606e">
  <property name="look" type="string" propertytype="impassable look" default="rock"/>
  <property name="low" type="bool" default="false"/>
 </objecttype>
 <objecttype name="obstacle" color="#a8641e">
  <property name="look" type="string" propertytype="obstacle look" default="wall"/>
 </objecttype>
 <objecttype name="indoors" color="#c9a063">
  <property name="look" type="string" propertytype="indoors look" default="floor"/>
 </objecttype>
 <objecttype name="deploy" color="#c83c32">
 </objecttype>
 <objecttype name="objective" color="#e6b422">
  <property name="look" type="string" propertytype="objective look" default="none"/>
 </objecttype>
</objecttypes>
