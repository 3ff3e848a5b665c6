<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="meadow" tilewidth="16" tileheight="16" tilecount="24" columns="8">
 <image source="tiles.png" width="128" height="48"/>
 <tile id="0">
  <objectgroup><object id="1" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="1">
  <objectgroup><object id="1" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="2">
  <objectgroup><object id="1" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup>
 </tile>
 <tile id="3">
  <objectgroup><object id="1" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="4">
  <objectgroup><object id="1" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="5">
  <properties><property name="oneWay" type="bool" value="true"/></properties>
  <objectgroup><object id="1"><polyline points="0,0 16,0"/></object></objectgroup>
 </tile>
 <tile id="8">
  <animation>
   <frame tileid="8" duration="180"/>
   <frame tileid="9" duration="180"/>
   <frame tileid="10" duration="180"/>
   <frame tileid="11" duration="180"/>
  </animation>
 </tile>
 <tile id="12" type="coin">
  <animation>
   <frame tileid="12" duration="130"/>
   <frame tileid="13" duration="130"/>
   <frame tileid="14" duration="130"/>
   <frame tileid="15" duration="130"/>
  </animation>
 </tile>
</tileset>
