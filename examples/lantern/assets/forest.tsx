<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="forest" tilewidth="16" tileheight="16" tilecount="56" columns="8">
 <image source="images/forest.png" width="128" height="112"/>
 <tile id="32">
  <objectgroup><object id="1" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup>
 </tile>
 <tile id="33">
  <properties><property name="oneWay" type="bool" value="true"/></properties>
  <objectgroup><object id="1"><polyline points="0,0 16,0"/></object></objectgroup>
 </tile>
 <tile id="35">
  <animation>
   <frame tileid="35" duration="200"/>
   <frame tileid="36" duration="200"/>
   <frame tileid="37" duration="200"/>
   <frame tileid="38" duration="200"/>
  </animation>
 </tile>
</tileset>
