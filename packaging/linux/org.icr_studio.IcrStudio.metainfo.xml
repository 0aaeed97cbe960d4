<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.icr_studio.IcrStudio</id>
  <name>ICR Studio</name>
  <summary>Find the cheapest action that changes the real outcome</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      ICR Studio computes Improvement-Focused Causal Recourse: advice for a person whom a classifier
      rejects that acts on causes, so that they really improve and do not merely game the classifier.
    </p>
    <ul>
      <li>Draw a causal model, or fit one to your own table and graph</li>
      <li>Explore the cost and confidence of actions for one person</li>
      <li>Compare five methods of recourse over a population</li>
    </ul>
  </description>
  <launchable type="desktop-id">icr-studio.desktop</launchable>
  <provides>
    <binary>icr</binary>
    <binary>icr-studio</binary>
    <mediatype>application/x-icr-project</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
