<?xml version="1.0" encoding="UTF-8"?>
<tileset name="tall" tilewidth="12" tileheight="18" tilecount="2" columns="2">
 <tileoffset x="-2" y="3"/>
 <image source="tall.png" width="24" height="18"/>
 <tile id="1">
  <animation>
   <frame tileid="0" duration="5000"/>
   <frame tileid="1" duration="5000"/>
  </animation>
 </tile>
</tileset>
